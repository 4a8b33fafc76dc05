package io.sextant.bench.file;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated vectors in layouts that Sextant reads but does not write, and ground truth. */
final class ColumnarSamples {
  private static final int DIMENSIONS = 8;
  private static final int NEIGHBOURS = 10;

  private interface Saver {
    void save(Path file, int rows, Random random) throws IOException;
  }

  private ColumnarSamples() {}

  /** A Parquet column whose cells are lists of floats. */
  static FileSample lists() {
    return throughFile("lists", "parquet", ColumnarSamples::saveLists);
  }

  static FileSample hdf5() {
    return throughFile(
        "train",
        "hdf5",
        (file, rows, random) -> {
          try (WritableHdfFile out = HdfFile.write(file)) {
            out.putDataset(
                "train",
                IntStream.range(0, rows)
                    .mapToObj(_ -> floats(DIMENSIONS, random))
                    .toArray(float[][]::new));
          }
        });
  }

  /** The numbers of the ten nearest to each query. */
  static FileSample neighbours() {
    return new FileSample(
        "neighbours",
        "npy",
        (out, rows, random) ->
            NpyWriter.write(
                out,
                rows,
                NEIGHBOURS,
                _ -> random.ints(NEIGHBOURS, 0, rows).asDoubleStream().toArray()));
  }

  private static void saveLists(Path file, int rows, Random random) throws IOException {
    FileSchema schema =
        FileSchema.builder("schema")
            .list(
                "vector",
                RepetitionType.OPTIONAL,
                item -> item.primitive(PhysicalType.FLOAT, RepetitionType.OPTIONAL))
            .build();
    WriterConfig config = WriterConfig.builder().codec(CompressionCodec.SNAPPY).build();
    int[] offsets = IntStream.rangeClosed(0, rows).map(row -> row * DIMENSIONS).toArray();
    float[] values = floats(rows * DIMENSIONS, random);
    try (ParquetFileWriter out = ParquetFileWriter.create(OutputFile.of(file), schema, config)) {
      out.columnWriter().writeBatch(batch -> batch.list("vector", offsets).floats(0, values));
    }
  }

  private static float[] floats(int count, Random random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat();
    }
    return values;
  }

  private static FileSample throughFile(String stem, String extension, Saver saver) {
    return new FileSample(
        stem,
        extension,
        (out, rows, random) -> {
          Path file = Files.createTempFile(stem, "." + extension);
          try {
            saver.save(file, rows, random);
            Files.copy(file, out);
          } finally {
            Files.delete(file);
          }
        });
  }
}
