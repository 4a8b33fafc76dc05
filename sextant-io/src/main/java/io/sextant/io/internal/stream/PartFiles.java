package io.sextant.io.internal.stream;

import io.sextant.Index;
import io.sextant.io.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A folder that holds one table as several Parquet files, as Spark, Dask and Arrow write it. */
public final class PartFiles {
  private PartFiles() {}

  /** Returns the parts in the order of their names, and refuses a folder that is no such table. */
  static List<Path> in(Path folder) throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries = listed.sorted().toList();
    }
    List<Path> parts = new ArrayList<>();
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (Files.isDirectory(entry) && (name.contains("=") || name.equals("_delta_log"))) {
        // Its files lack the partitions' columns, or hold rows that the log has removed.
        throw new InputException(
            folder.toString(),
            "this is a partitioned or Delta table; name one partition's folder, or save it as plain"
                + " Parquet");
      } else if (name.endsWith(".parquet") && Files.isRegularFile(entry) && !isHidden(name)) {
        parts.add(entry);
      } else if (!isHidden(name)) {
        parts.clear();
        break;
      }
    }
    if (parts.isEmpty()) {
      throw new InputException(
          folder.toString(),
          Index.isSaved(folder)
              ? "this is a saved index, which only search, join, cluster and profile take; name a file"
              : "this is a folder, and not a saved index or only Parquet files; name a file in it");
    }
    return parts;
  }

  /** Spark leaves {@code _SUCCESS}, and a checksum for each file. */
  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }
}
