package io.sextant.bench.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.bench.data.CompanyNames;
import io.sextant.io.Header;
import io.sextant.io.OutputFile;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.format.vector.NpyWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A kind of generated file, which is the same on every run. */
record FileSample(String stem, String extension, Maker maker) {
  private static final int DIMENSIONS = 8;
  private static final int READ_LETTERS = 36;
  private static final int MACCS_BYTES = 21;
  private static final List<String> CITIES =
      List.of("Leeds", "São Paulo", "Osaka", "Washington, D.C.", "Lyon", "Pune", "Perth", "Lagos");

  interface Maker {
    void write(OutputStream out, int rows, Random random) throws IOException;
  }

  private interface RowMaker {
    void write(TableWriter table, int row, Random random) throws IOException;
  }

  Path path(Path folder, int rows) {
    return folder.resolve(stem + "-" + rows + "." + extension);
  }

  void makeIn(Path folder, int rows) throws IOException {
    if (!Files.exists(path(folder, rows))) {
      try (OutputFile file = OutputFile.create(path(folder, rows))) {
        OutputStream out = new BufferedOutputStream(file.stream(), 1 << 16);
        maker.write(out, rows, new Random(1));
        out.flush();
        file.commit();
      }
    }
  }

  /** A table of id, name and city, in any format that Sextant writes tables in. */
  static FileSample firms(String extension) {
    return table(
        "firms",
        extension,
        new Header().text("id", "name", "city"),
        (table, row, random) ->
            table
                .text("F" + (1_000_000 + row))
                .text(CompanyNames.next(random))
                .text(CITIES.get(random.nextInt(CITIES.size()))));
  }

  /** A table of eight numbers, in any format that Sextant writes tables in. */
  static FileSample numbers(String extension) {
    return table(
        "numbers",
        extension,
        new Header()
            .number(
                IntStream.rangeClosed(1, DIMENSIONS)
                    .mapToObj(column -> "x" + column)
                    .toArray(String[]::new)),
        (table, _, random) -> {
          for (int column = 0; column < DIMENSIONS; column++) {
            table.number(measurement(random));
          }
        });
  }

  static FileSample names() {
    return text("names", "txt", "", (_, random) -> CompanyNames.next(random));
  }

  static FileSample vectors() {
    return text(
        "vectors",
        "txt",
        "",
        (_, random) -> {
          StringJoiner line = new StringJoiner(" ");
          for (int column = 0; column < DIMENSIONS; column++) {
            line.add(Double.toString(measurement(random)));
          }
          return line.toString();
        });
  }

  static FileSample fasta() {
    return text("reads", "fasta", "", (row, random) -> ">read" + row + "\n" + letters(random));
  }

  static FileSample fastq() {
    String qualities = "\n+\n" + "IHGF".repeat(READ_LETTERS / 4);
    return text(
        "reads", "fastq", "", (row, random) -> "@read" + row + "\n" + letters(random) + qualities);
  }

  static FileSample fps() {
    return text(
        "keys",
        "fps",
        "#FPS1\n#num_bits=" + MACCS_BYTES * Byte.SIZE + "\n",
        (row, random) -> {
          byte[] keys = new byte[MACCS_BYTES];
          random.nextBytes(keys);
          return HexFormat.of().formatHex(keys) + "\tMOL" + row;
        });
  }

  static FileSample hex() {
    return text("hashes", "hex", "", (_, random) -> HexFormat.of().toHexDigits(random.nextLong()));
  }

  static FileSample npy() {
    return new FileSample(
        "numbers",
        "npy",
        (out, rows, random) ->
            NpyWriter.write(out, rows, DIMENSIONS, _ -> random.doubles(DIMENSIONS).toArray()));
  }

  /** The query, match, rank and distance of the ten nearest to each query. */
  static FileSample results() {
    return new FileSample(
        "results",
        "npy",
        (out, rows, random) ->
            NpyWriter.write(
                out,
                rows,
                4,
                row -> {
                  int query = row / 10;
                  int rank = row % 10 + 1;
                  return new double[] {
                    query, random.nextInt(rows), rank, rank + random.nextDouble()
                  };
                }));
  }

  static FileSample fvecs() {
    return vecs("fvecs", DIMENSIONS, Float.BYTES, (to, random) -> to.putFloat(random.nextFloat()));
  }

  static FileSample bvecs() {
    return vecs("bvecs", 4 * DIMENSIONS, 1, (to, random) -> to.put((byte) random.nextInt()));
  }

  static FileSample ivecs() {
    return vecs(
        "ivecs", DIMENSIONS, Integer.BYTES, (to, random) -> to.putInt(random.nextInt(1_000_000)));
  }

  private static double measurement(Random random) {
    return random.nextInt(-2_000_000, 10_000_000) / 1e4;
  }

  private static String letters(Random random) {
    char[] letters = new char[READ_LETTERS];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = "ACGT".charAt(random.nextInt(4));
    }
    return new String(letters);
  }

  private static FileSample table(String stem, String extension, Header columns, RowMaker maker) {
    return new FileSample(
        stem,
        extension,
        (out, rows, random) -> {
          OutputFormat format = OutputFormat.of(Path.of(stem + "." + extension)).orElseThrow();
          try (TableWriter table = format.open(out, columns, true)) {
            for (int row = 0; row < rows; row++) {
              maker.write(table, row, random);
              table.endRow();
            }
          }
        });
  }

  private static FileSample text(
      String stem, String extension, String header, BiFunction<Integer, Random, String> record) {
    return new FileSample(
        stem,
        extension,
        (out, rows, random) -> {
          out.write(header.getBytes(UTF_8));
          for (int row = 0; row < rows; row++) {
            out.write((record.apply(row, random) + "\n").getBytes(UTF_8));
          }
        });
  }

  private static FileSample vecs(
      String extension, int dimensions, int bytes, BiConsumer<ByteBuffer, Random> number) {
    return new FileSample(
        "vectors",
        extension,
        (out, rows, random) -> {
          ByteBuffer vector = ByteBuffer.allocate(Integer.BYTES + dimensions * bytes);
          for (int row = 0; row < rows; row++) {
            vector.clear().order(ByteOrder.LITTLE_ENDIAN).putInt(dimensions);
            while (vector.hasRemaining()) {
              number.accept(vector, random);
            }
            out.write(vector.array());
          }
        });
  }
}
