package io.sextant.io.internal.stream;

import io.sextant.io.InputException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the folders of Delta, Iceberg, Hudi and Paimon tables. Such a table removes rows through
 * its log, and leaves them in its files.
 */
public final class TableLogs {
  /** Lists folders, on any file system. */
  public interface Lister {
    /** Returns the plain names of what {@code folder} holds, or null if there is no such folder. */
    @Nullable List<String> list(String folder) throws IOException;
  }

  /** A log's folder, and the pattern of a name in it if the folder's own name is a common one. */
  private record Log(String table, String folder, @Nullable String entry) {}

  private static final List<Log> LOGS =
      List.of(
          new Log("a Delta", "_delta_log", null),
          new Log("a Hudi", ".hoodie", null),
          new Log("an Iceberg", "metadata", ".*\\.metadata\\.json(\\.gz)?"),
          new Log("a Paimon", "snapshot", "snapshot-\\d+"));

  private TableLogs() {}

  /**
   * Refuses a folder if it, or any folder above it, holds the log of such a table.
   *
   * @param name stands for the folder in the message
   * @param path the folder's absolute path, with slashes, and without a scheme or host
   */
  public static void check(String name, String path, Lister lister) throws IOException {
    for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
      for (Log log : LOGS) {
        String folder = path.substring(0, end) + "/" + log.folder();
        List<String> names = lister.list(folder);
        String entry = log.entry();
        if (names != null && (entry == null || names.stream().anyMatch(n -> n.matches(entry)))) {
          throw new InputException(
              name,
              ("this belongs to " + log.table() + " table, whose files keep the rows that its log")
                  + (" (" + folder + ") has removed; export the table as plain Parquet"));
        }
      }
    }
  }
}
