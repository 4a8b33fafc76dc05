package io.sextant.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sextant.cli.terminal.Streams;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/**
 * Runs typical commands on generated files in the working folder, while the JVM records what goes
 * into its ahead-of-time cache. The files are large enough for the filters and SIMD kernels.
 */
final class Training {
  private static final List<String> COMMANDS =
      List.of(
          "search samples/words.txt --query recieve -k 3",
          "search samples/peptides.fasta samples/peptides.fasta -k 1 --output-format jsonl",
          "search words.txt --query recieve -k 3",
          "search words.txt words.txt --query-limit 500 -r 2 --plan overlap -o hits.csv",
          "search words.txt words.txt --query-limit 50 --limit 2000 -k 2 --plan pivots",
          "cluster words.txt --rule components -r 2 -o clusters.tsv",
          "index build words.txt -r 2 --plan keys -o words.index",
          "search words.index --query recieve -r 2",
          "join places.csv --column name --id id -r 1 -o pairs.tsv --stats stats.json",
          "join places.csv places.csv --column title --limit 1500 --metric jaro-winkler -k 1",
          "join places.csv places.csv --column title --limit 1500 -k 1"
              + " --metric normalized-levenshtein",
          "join places.csv --column lat,lon --id id --metric haversine -r 50",
          "dedupe places.csv.gz --column name --ignore-case --same kind -r 1 -o clean.csv",
          "join points.npy -k 5 -o pairs.parquet",
          "search vectors.npy queries.npy -k 10",
          "search vectors.npy queries.npy --metric cosine -k 10",
          "join vectors.npy --metric cosine --min-similarity 0.95");

  private static final int ROWS = 30_000;

  private Training() {}

  /** Takes the folder of samples. If a command fails so does this, and no cache is kept. */
  public static void main(String[] args) throws IOException {
    Files.createSymbolicLink(Path.of("samples"), Path.of(args[0]));
    Random random = new Random(1);
    writeTexts(random);
    writeVectors("points.npy", ROWS, 3, random);
    writeVectors("vectors.npy", ROWS / 3, 256, random);
    writeVectors("queries.npy", 1000, 256, random);
    Streams silent =
        new Streams(System.in, OutputStream.nullOutputStream(), System.err, false, false);
    for (String command : COMMANDS) {
      int status = Main.run(silent, command.split(" ", -1));
      if (status != 0) {
        System.exit(status);
      }
    }
  }

  private static void writeTexts(Random random) throws IOException {
    Path table = Path.of("places.csv");
    try (Writer words = Files.newBufferedWriter(Path.of("words.txt"));
        Writer places = Files.newBufferedWriter(table)) {
      places.write("id,name,title,kind,lat,lon\n");
      String word = "";
      for (int row = 0; row < ROWS; row++) {
        word = row % 3 == 0 ? letters(random, 16) : word + letters(random, 2);
        words.write(word + "\n");
        places.write(row + "," + word + ",\"" + letters(random, 60) + ", " + word + "\",");
        places.write(row / 3 % 5 + "," + random.nextInt(-80_000, 80_000) / 1e3 + ",");
        places.write(random.nextInt(-170_000, 170_000) / 1e3 + "\n");
      }
    }
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of("places.csv.gz")))) {
      Files.copy(table, out);
    }
  }

  private static String letters(Random random, int most) {
    int[] letters = random.ints(random.nextInt(most / 2, most), 'a', 'z').toArray();
    return new String(letters, 0, letters.length);
  }

  /** Later coordinates vary less, as in real data, so that a projection saves time. */
  private static void writeVectors(String name, int rows, int columns, Random random)
      throws IOException {
    String about =
        "{'descr': '<f4', 'fortran_order': False, 'shape': (%s, %s), }".formatted(rows, columns);
    String header = "NUMPY\1\0v\0%-117s\n".formatted(about);
    ByteBuffer bytes = ByteBuffer.allocate(128 + rows * columns * Float.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).put((byte) 0x93).put(header.getBytes(US_ASCII));
    for (int cell = 0; cell < rows * columns; cell++) {
      bytes.putFloat((random.nextFloat() - 0.5f) / (8 + cell % columns));
    }
    Files.write(Path.of(name), bytes.array());
  }
}
