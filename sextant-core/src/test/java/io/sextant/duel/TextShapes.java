package io.sextant.duel;

import static io.sextant.duel.Shape.pick;

import io.sextant.duel.Shape.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Awkward sets of strings. */
final class TextShapes {
  private static final List<String> LATIN = range('a', 26);
  private static final List<String> DNA = List.of("A", "C", "G", "T");

  /** Letters that compose, decompose or reorder under NFC, alone or beside each other. */
  private static final List<String> UNNORMALIZED =
      symbols('e', 'A', 0xE9, 0xC5, 0x301, 0x30A, 0x323, 0x212B, 0x1100, 0x1161, 0xAC00, 0x958);

  /** Whole pairs and halves of pairs, which may meet and form one, and the ends of each range. */
  private static final List<String> SURROGATES =
      symbols(0, '?', 0xFF, 0x100, 0xD842, 0xDFB7, 0xFFFD, 0xFFFF, 0x20BB7, 0x1F600, 0x10FFFF);

  /** Symbols that no item holds. Some share their low byte, or low 16 bits, with one that does. */
  private static final List<String> FOREIGN = symbols('#', 0x161, 0x141, 0x10061, 0x1F9ED);

  private TextShapes() {}

  static List<Shape<String>> all() {
    return List.of(
        shape("empty", 0, LATIN, between(0, 5)),
        shape("one item", 1, LATIN, between(0, 5)),
        shape("two items", 2, LATIN, between(0, 70)),
        shape(Shape.LARGE, 5000, LATIN, between(1, 14)),
        shape("nearly empty strings", 300, DNA, between(0, 2)),
        shape("one letter", 200, List.of("a"), between(0, 140)),
        shape("two letters", 1025, List.of("0", "1"), between(8, 24)),
        shape("one length", 2049, DNA, between(18, 18)),
        shape("lengths near 32", 257, LATIN, between(29, 35)),
        shape("lengths near 64", 129, DNA, between(61, 67)),
        shape("lengths near 128", 65, LATIN, between(125, 131)),
        shape("lengths near 256", 33, DNA, between(253, 259)),
        shape("lengths up to 700", 40, DNA, between(0, 700)),
        shape("a few long outliers", 513, LATIN, r -> r.nextInt(60) == 0 ? 600 : r.nextInt(9)),
        shape("256 symbols", 700, range(0x4E00, 256), between(1, 12)),
        shape("over 256 symbols", 1000, range(0x4E00, 600), between(1, 12)),
        shape("long, over 256 symbols", 30, range(0x4E00, 3000), between(60, 400)),
        shape("surrogates", 600, SURROGATES, between(0, 8)),
        shape("not normalized", 600, UNNORMALIZED, between(0, 6)),
        new Shape<>("over 65,536 symbols", TextShapes::hugeAlphabet),
        arranged("sorted", items -> items.stream().sorted().toList()),
        arranged(
            "heavy duplicates",
            items -> items.stream().map(s -> items.get(s.length() % 7)).toList()),
        arranged("all equal", items -> items.stream().map(s -> items.getFirst()).toList()));
  }

  /** Returns shapes in which items and queries have one length, over the letters ACGT. */
  static List<Shape<String>> ofOneLength() {
    List<String> mixedCase = symbols("ACGTacgt".codePoints().toArray());
    List<Shape<String>> shapes = new ArrayList<>();
    shapes.add(oneLength("empty", 0, 5, DNA, DNA));
    shapes.add(oneLength(Shape.LARGE, 4099, 18, DNA, DNA));
    shapes.add(oneLength("mixed case", 300, 6, mixedCase, mixedCase));
    shapes.add(oneLength("queries with other letters", 200, 12, List.of("G", "T"), DNA));
    for (int length : List.of(0, 1, 7, 8, 9, 64, 65, 300)) {
      shapes.add(oneLength("length " + length, 130, length, DNA, DNA));
    }
    return shapes;
  }

  /** Returns shapes of one length over the given letters, the last of which only queries have. */
  static List<Shape<String>> ofOneLengthOver(String letters) {
    List<String> all = symbols(letters.codePoints().toArray());
    List<String> common = all.subList(0, all.size() - 1);
    return List.of(
        oneLength(Shape.LARGE, 4099, 6, common, all),
        oneLength("length 13", 257, 13, common, all),
        oneLength("length 70", 300, 70, common, all));
  }

  /** Returns shapes of one length whose symbols fill one, two and three bytes. */
  static List<Shape<String>> ofOneLengthInAnyScript() {
    return List.of(
        oneLength("255 symbols", 500, 11, range(0x4E00, 255), FOREIGN),
        oneLength("over 256 symbols", 500, 11, range(0x4E00, 600), FOREIGN),
        oneLength("over 65,536 symbols", 1500, 131, range(0x30000, 200_000), FOREIGN),
        oneLength("not normalized", 200, 5, List.of("e", "\u00e9", "e\u0301"), FOREIGN));
  }

  private static Shape<String> oneLength(
      String name, int size, int length, List<String> alphabet, List<String> queryLetters) {
    return new Shape<>(
        name,
        random -> {
          List<List<String>> all = new ArrayList<>();
          while (all.size() < size + Shape.QUERIES) {
            List<String> letters = all.size() < size ? alphabet : queryLetters;
            boolean fresh = all.isEmpty() || random.nextBoolean();
            List<String> text =
                new ArrayList<>(
                    fresh
                        ? Stream.generate(() -> pick(random, alphabet)).limit(length).toList()
                        : pick(random, all));
            for (int i = random.nextInt(4); i > 0 && length > 0; i--) {
              text.set(random.nextInt(length), pick(random, letters));
            }
            all.add(text);
          }
          List<String> texts = all.stream().map(text -> String.join("", text)).toList();
          return new Sample<>(texts.subList(0, size), texts.subList(size, texts.size()));
        });
  }

  private static Shape<String> shape(
      String name, int size, List<String> alphabet, ToIntFunction<Random> length) {
    return new Shape<>(
        name, random -> withQueries(random, families(random, size, alphabet, length), alphabet));
  }

  private static Shape<String> arranged(String name, Function<List<String>, List<String>> arrange) {
    return new Shape<>(
        name,
        random -> {
          List<String> words = families(random, Shape.awkwardSize(random), LATIN, between(1, 10));
          return withQueries(random, arrange.apply(words), LATIN);
        });
  }

  private static Sample<String> hugeAlphabet(Random random) {
    List<String> alphabet = range(0x30000, 68_000);
    List<String> items = new ArrayList<>();
    for (int start = 0; start < alphabet.size(); start += 40) {
      items.add(String.join("", alphabet.subList(start, start + 40)));
    }
    // The first and last symbols would collide if they were numbered in 16 bits.
    items.add(String.join("", alphabet.subList(65_536, 65_576)));
    Sample<String> sample = withQueries(random, items, alphabet);
    sample.queries().set(0, items.getFirst());
    return sample;
  }

  /** Returns random strings, half of them a few edits from an earlier one. */
  private static List<String> families(
      Random random, int size, List<String> alphabet, ToIntFunction<Random> length) {
    List<String> items = new ArrayList<>();
    while (items.size() < size) {
      items.add(
          items.isEmpty() || random.nextBoolean()
              ? word(random, length.applyAsInt(random), alphabet)
              : edited(random, pick(random, items), random.nextInt(4), alphabet));
    }
    return items;
  }

  private static Sample<String> withQueries(
      Random random, List<String> items, List<String> alphabet) {
    List<String> queries = new ArrayList<>();
    for (int q = 0; q < Shape.QUERIES; q++) {
      String item = items.isEmpty() ? "" : pick(random, items);
      queries.add(
          switch (q % 5) {
            case 0 -> edited(random, item, random.nextInt(1, 4), alphabet);
            case 1 -> item;
            case 2 -> edited(random, item, random.nextInt(1, 4), FOREIGN);
            case 3 -> word(random, random.nextInt(item.length() + 2), alphabet);
            default -> word(random, pick(random, List.of(0, 1, 33, 65)), alphabet);
          });
    }
    return new Sample<>(items, queries);
  }

  private static String word(Random random, int length, List<String> alphabet) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < length; i++) {
      word.append(pick(random, alphabet));
    }
    return word.toString();
  }

  private static String edited(Random random, String text, int edits, List<String> alphabet) {
    List<String> letters = new ArrayList<>(symbols(text.codePoints().toArray()));
    for (int i = 0; i < edits; i++) {
      int kind = letters.isEmpty() ? 0 : random.nextInt(3);
      switch (kind) {
        case 0 -> letters.add(random.nextInt(letters.size() + 1), pick(random, alphabet));
        case 1 -> letters.set(random.nextInt(letters.size()), pick(random, alphabet));
        default -> letters.remove(random.nextInt(letters.size()));
      }
    }
    return String.join("", letters);
  }

  private static ToIntFunction<Random> between(int least, int most) {
    return random -> random.nextInt(least, most + 1);
  }

  private static List<String> range(int first, int count) {
    return symbols(IntStream.range(first, first + count).toArray());
  }

  private static List<String> symbols(int... codePoints) {
    return IntStream.of(codePoints).mapToObj(Character::toString).toList();
  }
}
