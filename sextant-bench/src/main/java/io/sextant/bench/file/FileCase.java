package io.sextant.bench.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.bench.harness.Timed;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.OutputFile;
import io.sextant.metric.Bits;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A reader or a writer to time.
 *
 * @param sample what a reader reads, or the numbers that a writer is given
 * @param extension of the file that a writer makes
 */
record FileCase(String name, FileSample sample, int largeRows, String extension, Setup setup) {
  private static final int LARGE = 5_000_000;

  interface Setup {
    Trial of(Path sample, Path output) throws IOException;
  }

  /** The work at one size. */
  interface Trial {
    /** Does it once, and returns the seconds that it took. */
    double run() throws IOException;

    /** Releases the last run's result. */
    default void forget() {}

    /** Returns the file that was read, or writes one to keep. */
    Path file() throws IOException;

    Digest digest();
  }

  interface Writer {
    /** Writes rows in the format of {@code file}. */
    void write(Path file, OutputStream out, Rows rows) throws IOException;
  }

  /** Consecutive rows of numbers, with a copy as integers that is made before the clock starts. */
  static final class Rows {
    final int columns;
    final double[] cells;
    final int[] integers;

    Rows(List<double[]> rows) {
      columns = rows.getFirst().length;
      cells = rows.stream().flatMapToDouble(Arrays::stream).toArray();
      integers = Arrays.stream(cells).mapToInt(cell -> (int) cell).toArray();
    }
  }

  /** What both sides must agree on. file_peers.py works it out in the same way. */
  record Digest(long rows, double objects, long ids) {
    static <T> Digest of(Dataset<T> data) {
      List<T> objects = data.objects();
      double sum = data.isText() ? (double) checksum(objects) : 0;
      for (int row = 0; row < objects.size() && !data.isText(); row++) {
        T object = objects.get(row);
        if (data.type() instanceof VectorType<T> vectors) {
          double[] values = new double[vectors.length(object)];
          vectors.toDoubles(object, values);
          sum += weight(row) * Arrays.stream(values).sum();
        } else {
          sum += weight(row) * ((Bits) object).toBitSet().cardinality();
        }
      }
      return new Digest(objects.size(), sum, data.hasIds() ? checksum(data.ids()) : 0);
    }

    /** Makes a sum depend on the order of the rows. */
    private static double weight(int row) {
      return 1 + row % 7;
    }

    private static long checksum(List<?> texts) {
      CRC32 crc = new CRC32();
      texts.forEach(text -> crc.update((text + "\n").getBytes(UTF_8)));
      return crc.getValue();
    }

    /** Sums are added in different orders, and pandas does not round every number correctly. */
    boolean agreesWith(Digest other) {
      return rows == other.rows
          && ids == other.ids
          && Math.abs(objects - other.objects) <= 1e-11 * Math.abs(objects);
    }
  }

  static FileCase reading(String name, FileSample sample, DataReader reader) {
    return new FileCase("read-" + name, sample, LARGE, "", (in, _) -> new Reading(reader, in));
  }

  /** The {@code sample} must be an npy file. */
  static FileCase writing(String extension, FileSample sample, Writer writer) {
    String name = "write-" + extension.replace('.', '-');
    return new FileCase(name, sample, LARGE, extension, (in, out) -> new Writing(writer, in, out));
  }

  /** Returns this with a smaller large size, for a slow format or one with a limit. */
  FileCase upTo(int rows) {
    return new FileCase(name, sample, rows, extension, setup);
  }

  Path written(Path folder, int rows) {
    return folder.resolve("written-" + rows + "." + extension);
  }

  Trial trial(Path folder, int rows) throws IOException {
    return setup.of(sample.path(folder, rows), written(folder, rows));
  }

  private static final class Reading implements Trial {
    private final DataReader reader;
    private final Path file;
    private @Nullable Dataset<?> data;

    Reading(DataReader reader, Path file) {
      this.reader = reader;
      this.file = file;
    }

    @Override
    public void forget() {
      data = null;
    }

    @Override
    public double run() throws IOException {
      long started = System.nanoTime();
      data = reader.read(file);
      return Timed.secondsSince(started);
    }

    @Override
    public Path file() {
      return file;
    }

    @Override
    public Digest digest() {
      return Digest.of(Objects.requireNonNull(data));
    }
  }

  private static final class Writing implements Trial {
    private final Writer writer;
    private final Path file;
    private final Digest digest;
    private final Rows rows;

    Writing(Writer writer, Path sample, Path file) throws IOException {
      this.writer = writer;
      this.file = file;
      Dataset<double[]> data = new DataReader().read(sample, VectorType.DOUBLES);
      digest = Digest.of(data);
      rows = new Rows(data.objects());
    }

    /** Each run makes a new file and removes it, as the peer's does. Neither waits for the disk. */
    @Override
    public double run() throws IOException {
      long started = System.nanoTime();
      try (OutputFile out = OutputFile.create(file)) {
        writer.write(file, out.stream(), rows);
        out.stream().close();
        return Timed.secondsSince(started);
      }
    }

    @Override
    public Path file() throws IOException {
      try (OutputFile out = OutputFile.create(file)) {
        writer.write(file, out.stream(), rows);
        out.commit();
      }
      return file;
    }

    @Override
    public Digest digest() {
      return digest;
    }
  }
}
