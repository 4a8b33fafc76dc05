package io.sextant.duel;

import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.SEEDS;
import static io.sextant.Plan.TRIE;
import static io.sextant.duel.NaiveReads.EQUAL;
import static io.sextant.duel.NaiveReads.SHARE_A_BASE;

import io.sextant.Plan;
import io.sextant.duel.NaiveReads.Kind;
import io.sextant.duel.Shape.Sample;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits to a part of a text, and what is special to DNA. */
public final class ReadSpaces {
  private static final String DNA = "ACGT";

  /** Mostly plain bases, with every other code among them. */
  private static final String CODES = DNA.repeat(20) + "acgtUuRYSWKMBDHVNNNn-.";

  public static final Space<String> INFIX =
      new Space<>(
          "infix-levenshtein",
          Metrics.infixLevenshtein(),
          (a, b) -> NaiveReads.edits(Kind.INFIX, EQUAL, a, b),
          Set.of(OVERLAP, SEEDS),
          texts(false));

  public static final Space<String> PREFIX =
      new Space<>(
          "prefix-levenshtein",
          Metrics.prefixLevenshtein(),
          (a, b) -> NaiveReads.edits(Kind.PREFIX, EQUAL, a, b),
          Set.of(TRIE),
          texts(true));

  private ReadSpaces() {}

  static List<Space<?>> all() {
    return List.of(
        INFIX,
        PREFIX,
        iupac(Kind.INFIX, Metrics.infixLevenshtein(), OVERLAP, pieces(CODES, false)),
        iupac(Kind.PREFIX, Metrics.prefixLevenshtein(), TRIE, pieces(CODES, true)),
        iupac(Kind.LEVENSHTEIN, Metrics.levenshtein(), OVERLAP, wholes(CODES)),
        iupac(Kind.OSA, Metrics.osa(), OVERLAP, wholes(CODES)),
        iupac(Kind.DAMERAU, Metrics.damerau(), OVERLAP, wholes(CODES)),
        iupac(Kind.INDEL, Metrics.indel(), OVERLAP, wholes(CODES)),
        new Space<>(
            "iupac NORMALIZED",
            Metrics.iupac(Metrics.normalizedLevenshtein()),
            (a, b) ->
                NaiveReads.edits(Kind.LEVENSHTEIN, SHARE_A_BASE, a, b)
                    / Math.max(1, Math.max(a.length(), b.length())),
            Set.of(OVERLAP),
            wholes(CODES)),
        new Space<>(
            "iupac HAMMING",
            Metrics.iupac(Metrics.hamming()),
            ReadSpaces::mismatches,
            Set.of(OVERLAP),
            ofOneLength(CODES)),
        bothStrands(INFIX, pieces(DNA, false)),
        bothStrands(PREFIX, pieces("ACGU", true)),
        bothStrands(
            new Space<>(
                "levenshtein",
                Metrics.levenshtein(),
                Naive::levenshtein,
                Set.of(OVERLAP, KEYS),
                List.of()),
            wholes(CODES)),
        bothStrands(
            new Space<>(
                "hamming",
                Metrics.hamming(),
                (a, b) ->
                    IntStream.range(0, a.length()).filter(i -> a.charAt(i) != b.charAt(i)).count(),
                Set.of(OVERLAP, KEYS),
                List.of()),
            ofOneLength(DNA)));
  }

  /** Half of the items are turned round. */
  private static Space<String> bothStrands(Space<String> one, List<Shape<String>> shapes) {
    return new Space<>(
        "both strands of " + one.name(),
        Metrics.bothStrands(one.metric()),
        (a, b) -> {
          String upper = a.toUpperCase(Locale.ROOT);
          String partners = upper.contains("T") ? "T" : upper.contains("U") ? "U" : "TU";
          double least = one.naive().applyAsDouble(a, b);
          for (int i = 0; i < partners.length(); i++) {
            String reversed = NaiveReads.reverseComplement(a, partners.charAt(i));
            least = Math.min(least, one.naive().applyAsDouble(reversed, b));
          }
          return least;
        },
        one.filters(),
        shapes.stream().map(shape -> shape.map(ReadSpaces::maybeReversed)).toList());
  }

  private static String maybeReversed(String text) {
    return new Random(text.hashCode()).nextInt(100) < 50
        ? text
        : NaiveReads.reverseComplement(text, text.contains("U") ? 'U' : 'T');
  }

  private static Space<String> iupac(
      Kind kind, Metric<String> plain, Plan filter, List<Shape<String>> shapes) {
    return new Space<>(
        "iupac " + kind,
        Metrics.iupac(plain),
        (a, b) -> NaiveReads.edits(kind, SHARE_A_BASE, a, b),
        Set.of(filter),
        shapes);
  }

  private static double mismatches(String a, String b) {
    return IntStream.range(0, a.length())
        .filter(i -> !SHARE_A_BASE.test((int) a.charAt(i), (int) b.charAt(i)))
        .count();
  }

  private static List<Shape<String>> texts(boolean fromStart) {
    return Stream.concat(EditSpaces.borrowed(), pieces(DNA, fromStart).stream()).toList();
  }

  private static List<Shape<String>> pieces(String letters, boolean fromStart) {
    return List.of(
        pieces(Shape.LARGE, 4000, random -> random.nextInt(30), 14, letters, fromStart),
        pieces("reads in genes", 70, random -> random.nextInt(60, 400), 150, letters, fromStart),
        pieces("very long", 3, random -> random.nextInt(4000, 12_000), 140, letters, fromStart));
  }

  /** Returns families of texts, and queries that are edited pieces of them. */
  private static Shape<String> pieces(
      String name,
      int size,
      ToIntFunction<Random> length,
      int longestQuery,
      String letters,
      boolean fromStart) {
    return new Shape<>(
        name,
        random -> {
          List<String> items =
              EditSpaces.scrambled(name, size, length, letters, letters)
                  .generator()
                  .apply(random)
                  .items();
          List<String> queries = new ArrayList<>();
          while (queries.size() < Shape.QUERIES) {
            String item = Shape.pick(random, items);
            int letterCount = random.nextInt(Math.min(item.length(), longestQuery) + 1);
            int last = item.length() - letterCount;
            int from =
                fromStart ? 0 : Shape.pick(random, List.of(0, last, random.nextInt(last + 1)));
            String piece = item.substring(from, from + letterCount);
            int edits = random.nextInt(2 + letterCount / 12);
            queries.add(EditSpaces.edited(random, piece, edits, letters + "N"));
          }
          return new Sample<>(items, queries);
        });
  }

  private static List<Shape<String>> wholes(String letters) {
    return EditSpaces.sequences(letters, letters);
  }

  private static List<Shape<String>> ofOneLength(String letters) {
    return List.of(ofLength(Shape.LARGE, 4000, 9, letters), ofLength("long", 70, 131, letters));
  }

  private static Shape<String> ofLength(String name, int size, int length, String letters) {
    return EditSpaces.scrambled(name, size, _ -> length, letters, letters)
        .map(text -> (text + "A".repeat(length)).substring(0, length));
  }
}
