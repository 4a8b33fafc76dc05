package io.sextant.io.internal.stream;

import io.sextant.Index;
import io.sextant.io.InputException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the Parquet files of a folder that holds a table, as Spark, Dask and Arrow write it.
 *
 * @param partition the cells that the folders above it name, as {@code year=2024} does
 */
public record PartFile(Path file, Map<String, @Nullable String> partition) {
  /** Returns the parts in the order of their paths, and refuses a folder that is no such table. */
  static List<PartFile> in(Path folder) throws IOException {
    checkLogs(folder, folder);
    List<PartFile> parts = new ArrayList<>();
    if (!collect(folder, folder, Map.of(), parts) || parts.isEmpty()) {
      throw new InputException(
          folder.toString(),
          Index.isSaved(folder)
              ? "this is a saved index, which only search, join, cluster and profile take; name a file"
              : "this is a folder, and not a saved index or only Parquet files; name a file in it");
    }
    parts.sort(Comparator.comparing(part -> part.file.toString()));
    for (PartFile part : parts) {
      if (!part.partition.keySet().equals(parts.getFirst().partition.keySet())) {
        throw new InputException(
            folder.toString(),
            ("its parts " + parts.getFirst().file + " and " + part.file)
                + " are partitioned by different columns; name one of them");
      }
    }
    return parts;
  }

  private static void checkLogs(Path table, Path folder) throws IOException {
    TableLogs.check(
        table.toString(),
        folder.toRealPath().toString(),
        path -> {
          String[] names = Path.of(path).toFile().list();
          return names == null ? null : List.of(names);
        });
  }

  /** Adds the parts below {@code folder}, and returns false if it holds anything else. */
  private static boolean collect(
      Path table, Path folder, Map<String, @Nullable String> partition, List<PartFile> parts)
      throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries = listed.toList();
    }
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      int equals = name.indexOf('=');
      if (equals > 0 && !name.startsWith(".") && Files.isDirectory(entry)) {
        checkLogs(table, entry);
        Map<String, @Nullable String> inner = new LinkedHashMap<>(partition);
        String value = name.substring(equals + 1);
        inner.put(
            unescape(name.substring(0, equals)),
            value.equals("__HIVE_DEFAULT_PARTITION__") ? null : unescape(value));
        // A column that comes twice may be a link that leads in a circle.
        if (inner.size() == partition.size() || !collect(table, entry, inner, parts)) {
          return false;
        }
      } else if (!name.startsWith("_")
          && !name.startsWith(".")) { // Spark leaves _SUCCESS, and checksums.
        if (!name.matches("(?i).*\\.(parquet|parq|pq)") || !Files.isRegularFile(entry)) {
          return false;
        }
        parts.add(new PartFile(entry, partition));
      }
    }
    return true;
  }

  /** Undoes escapes such as {@code %2F}. A plus sign, or any other percent sign, is itself. */
  private static String unescape(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
