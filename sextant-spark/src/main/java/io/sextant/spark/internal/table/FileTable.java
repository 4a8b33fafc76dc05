package io.sextant.spark.internal.table;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.io.Source;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Files that Sextant's own reader takes, each whole in one task. Spark's CSV reader would take
 * quotes, delimiters and headers in other ways, and can no more split a file whose cells may hold
 * line breaks.
 *
 * @param files as Hadoop spells them, in the input's order; at least one
 */
public record FileTable(String name, List<String> files, JavaSparkContext spark)
    implements DistributedTable {
  /** A file's key is its position shifted by this, which leaves room for a trillion records. */
  public static final int FILE_SHIFT = 40;

  @Override
  public Dataset<?> sample(SplitReader reader) throws InputException {
    Dataset<?> sample = null;
    for (int i = 0; sample == null || (sample.records() == 0 && i < files.size()); i++) {
      FileSplit part = new FileSplit(0, files.get(i), reader, spark.hadoopConfiguration());
      try (RecordStream batches = part.open(_ -> {})) {
        sample = batches.sample();
      } catch (InputException e) {
        throw e;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return sample;
  }

  @Override
  public JavaRDD<PackedBatch> read(SplitParser<?> parser) {
    Broadcast<SerializableConfiguration> hadoop =
        spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));
    Broadcast<List<String>> paths = spark.broadcast(files);
    return spark
        .parallelize(IntStream.range(0, files.size()).boxed().toList(), files.size())
        .flatMap(file -> {
          String path = paths.value().get(file);
          long key = (long) file << FILE_SHIFT;
          FileSplit part = new FileSplit(key, path, parser.reader(), hadoop.value().value());
          TaskContext.get()
              .addTaskCompletionListener((TaskCompletionListener) _ -> IOUtils.closeQuietly(part));
          return parser.parse(List.of(part).iterator());
        });
  }

  /** Opens a file of any of Hadoop's file systems. */
  public static InputStream open(String file, Configuration hadoop) {
    try {
      Path path = new Path(file);
      return path.getFileSystem(hadoop).open(path);
    } catch (IOException e) {
      throw new IllegalStateException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Returns what messages call a file. */
  public static String nameOf(String file) {
    return file.replaceFirst("^file:", "");
  }

  private static final class FileSplit implements SplitParser.Split, Closeable {
    private final long key;
    private final String file;
    private final SplitReader reader;
    private final InputStream stream;
    private @Nullable IOException failure;

    FileSplit(long key, String file, SplitReader reader, Configuration hadoop) {
      this.key = key;
      this.file = file;
      this.reader = reader;
      stream =
          new ProxyInputStream(FileTable.open(file, hadoop)) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
              failure = e;
              throw e;
            }
          };
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }

    @Override
    public long key() {
      return key;
    }

    @Override
    public RecordStream open(Consumer<String> notes) throws InputException {
      return reader.open(Source.of(nameOf(file), stream), notes);
    }

    @Override
    public void requireReadable() {
      if (failure != null) {
        throw new IllegalStateException("cannot read " + file + ": " + failure, failure);
      }
    }
  }
}
