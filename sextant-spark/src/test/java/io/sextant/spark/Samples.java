package io.sextant.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded tables with many near and equal rows. */
final class Samples {
  private Samples() {}

  static String word(Random random, int length) {
    return random
        .ints(length, 0, 4)
        .mapToObj(letter -> "ACDE".substring(letter, letter + 1))
        .collect(Collectors.joining());
  }

  static List<String> words(int count, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, count).mapToObj(_ -> word(random, 4 + random.nextInt(4))).toList();
  }

  /** Writes a table with a column for each kind of object. A few of its rows have only an id. */
  static void writeEveryKind(Path file, int rows, long seed) throws IOException {
    Random random = new Random(seed);
    write(
        file,
        "id,word,peptide,title,tree,hash,w,x,y,z,city,shop",
        rows,
        row ->
            "%03d".formatted(row)
                + (row % 37 == 5
                    ? ",".repeat(11)
                    : ",%s,%s,%s %s %s,{%s{%s}{%s{%s}}},%04x,%s,%s,%s,%s,%s,%s"
                        .formatted(
                            word(random, 3 + random.nextInt(4)),
                            word(random, 5),
                            word(random, 1),
                            word(random, 2),
                            word(random, 1),
                            word(random, 1),
                            word(random, 1),
                            word(random, 1),
                            word(random, 1),
                            random.nextInt(1 << 16),
                            1 + random.nextInt(80) / 10.0,
                            1 + random.nextDouble(),
                            1 + random.nextInt(5),
                            1 + random.nextInt(30),
                            List.of("Cork", "cork ", "Lyon", "").get(random.nextInt(4)),
                            word(random, 1))));
  }

  static void write(Path file, String header, int rows, IntFunction<String> row)
      throws IOException {
    List<String> lines = new ArrayList<>(List.of(header));
    IntStream.range(0, rows).mapToObj(row).forEach(lines::add);
    Files.createDirectories(file.getParent());
    Files.write(file, lines);
  }
}
