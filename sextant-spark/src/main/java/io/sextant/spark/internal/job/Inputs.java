package io.sextant.spark.internal.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.sextant.io.InputFormat;
import io.sextant.io.Source;
import io.sextant.io.internal.format.parquet.PandasIndex;
import io.sextant.io.internal.stream.TableLogs;
import io.sextant.spark.internal.table.BadTableException;
import io.sextant.spark.internal.table.DistributedTable;
import io.sextant.spark.internal.table.FileTable;
import io.sextant.spark.internal.table.FrameTable;
import io.sextant.spark.internal.table.NumberedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Opens a file, or a folder whose files follow each other in the order of their names. */
final class Inputs {
  private Inputs() {}

  /**
   * Returns the table at {@code name}.
   *
   * @param given its format, if an option says
   */
  static DistributedTable open(SparkSession session, String name, @Nullable InputFormat given) {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    Configuration hadoop = spark.hadoopConfiguration();
    List<String> files = new ArrayList<>();
    InputFormat format;
    try {
      Path path = new Path(name);
      FileSystem system = path.getFileSystem(hadoop);
      if (!system.exists(path)) {
        throw new BadTableException(name, "no such file or folder");
      }
      Path full = system.makeQualified(path);
      if (system.getFileStatus(full).isDirectory()) {
        TableLogs.check(name, full.toUri().getPath(), folder -> namesIn(system, folder));
      }
      addFiles(system, system.getFileStatus(path), files);
      if (files.isEmpty()) {
        throw new BadTableException(name, "the folder holds no files");
      }
      Collections.sort(files);
      String first = files.getFirst();
      format =
          given != null
              ? given
              : InputFormat.of(Source.of(FileTable.nameOf(first), FileTable.open(first, hadoop)))
                  .orElse(null);
    } catch (IOException e) {
      throw new BadTableException(e.getMessage() == null ? name + ": " + e : e.getMessage());
    }
    if (format == InputFormat.XLSX || format == InputFormat.HDF5) {
      throw new BadTableException(
          name, "the Spark job does not read " + format + "; save it as Parquet");
    }
    return format == InputFormat.PARQUET
        ? parquet(session, name, files)
        : new FileTable(name, files, spark);
  }

  private static @Nullable List<String> namesIn(FileSystem system, String folder)
      throws IOException {
    Path path = new Path(null, null, folder);
    return system.exists(path)
        ? Stream.of(system.listStatus(path)).map(entry -> entry.getPath().getName()).toList()
        : null;
  }

  /** Leaves out markers and checksums, as Spark does. */
  private static void addFiles(FileSystem system, FileStatus entry, List<String> files)
      throws IOException {
    if (!entry.isDirectory()) {
      files.add(entry.getPath().toString());
      return;
    }
    for (FileStatus child : system.listStatus(entry.getPath())) {
      if (!child.getPath().getName().matches("\\..*|_[^=]*")) {
        addFiles(system, child, files);
      }
    }
  }

  /** Spark packs files into partitions by size, so a row's number comes from where it is stored. */
  private static FrameTable parquet(SparkSession session, String name, List<String> files) {
    Dataset<Row> rows = session.read().parquet(name.replaceAll("[{}\\[\\]*?\\\\]", "\\\\$0"));
    Column stored = rows.metadataColumn("_metadata");
    Column number = stored.getField("row_index");
    if (files.size() > 1) {
      Column file = stored.getField("file_path");
      String[] paths =
          rows.select(file).distinct().as(Encoders.STRING()).collectAsList().stream()
              .sorted()
              .toArray(String[]::new);
      UDF1<String, Long> keyOf =
          path -> (long) Arrays.binarySearch(paths, path) << FileTable.FILE_SHIFT;
      number = number.plus(udf(keyOf, DataTypes.LongType).apply(file));
    }
    PandasIndex index = pandasIndex(session, files.getFirst(), rows);
    List<Column> columns = new ArrayList<>(List.of(number, col("*")));
    List<String> names = new ArrayList<>(List.of(rows.columns()));
    PandasIndex.RangeIndex range = index.range();
    if (range != null) {
      if (files.size() > 1) {
        throw new BadTableException(
            name, "its RangeIndex runs over several files; save it with index=True");
      }
      columns.add(number.multiply(range.step()).plus(range.start()));
      names.add(range.name());
    }
    return new FrameTable(
        name,
        new NumberedRows(rows.select(columns.toArray(Column[]::new)), names),
        index.columns(),
        false);
  }

  /** Spark does not read what pandas says of its index in the footer. */
  private static PandasIndex pandasIndex(SparkSession session, String file, Dataset<Row> rows) {
    Configuration hadoop = session.sparkContext().hadoopConfiguration();
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(new Path(file), hadoop))) {
      String json =
          reader.getFileMetaData().getKeyValueMetaData().getOrDefault(PandasIndex.KEY, "");
      return PandasIndex.of(json, json.isEmpty() ? 0 : rows.count(), List.of(rows.columns()));
    } catch (IOException e) {
      throw new BadTableException(file, "cannot read its footer: " + e.getMessage());
    }
  }
}
