package io.sextant.spark.internal.job;

import io.sextant.table.spec.UsageException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The folder of the results. It must be new, so nothing is ever replaced. */
final class Destination {
  private final Path folder;
  private final FileSystem system;

  /** Checks the folder, and makes it: before the work, a bad path is still cheap to find. */
  Destination(String name, List<String> inputs, Configuration hadoop) throws IOException {
    folder = new Path(name);
    system = folder.getFileSystem(hadoop);
    String place = placeOf(folder, hadoop);
    for (String input : inputs) {
      UsageException.check(
          !place.startsWith(placeOf(new Path(input), hadoop)),
          "--output would replace, or write inside, the input " + input);
    }
    UsageException.check(
        !system.exists(folder),
        "--output " + name + " is there already; remove it, or name another");
    if (!system.mkdirs(folder)) {
      throw new IOException(name + " cannot be made; check its folder and the permissions");
    }
  }

  /** Returns a spelling that starts those of all within the path. It sees through local links. */
  private static String placeOf(Path path, Configuration hadoop) throws IOException {
    Path full = path.getFileSystem(hadoop).makeQualified(path);
    boolean local = full.toUri().getScheme().equals("file");
    return (local ? new File(full.toUri()).getCanonicalPath() : full.toString()) + "/";
  }

  /** Writes the results. Spark shows their parts only once all are whole. */
  void write(Dataset<Row> results) {
    results.write().mode("append").parquet(folder.toString());
  }

  /** Removes the folder of a run that failed. */
  void discard() throws IOException {
    system.delete(folder, true);
  }
}
