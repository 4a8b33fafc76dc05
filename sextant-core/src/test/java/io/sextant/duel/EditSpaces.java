package io.sextant.duel;

import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;

import io.sextant.Plan;
import io.sextant.duel.Shape.Sample;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kin of Levenshtein distance. */
public final class EditSpaces {
  /** The shapes that reach every path; Levenshtein, which shares those paths, takes all. */
  private static final Set<String> BORROWED =
      Set.of(
          "empty",
          "two items",
          "nearly empty strings",
          "lengths near 64",
          "a few long outliers",
          "over 256 symbols",
          "long, over 256 symbols",
          "not normalized");

  /** The entries of mPAM for A, C, G, T, X and B, of which the last two are the same letter. */
  private static final double[][] MPAM = {
    {0, 3, 2, 2, 7, 7},
    {3, 0, 3, 3, 7, 7},
    {2, 3, 0, 2, 7, 7},
    {2, 3, 2, 0, 7, 7},
    {7, 7, 7, 7, 0, 0},
    {7, 7, 7, 7, 0, 0}
  };

  private static final double[][] FRACTIONS = {
    {0, 0.1, 0.8, 0.3}, {0.1, 0, 0.7, 0.2}, {0.8, 0.7, 0, 0.5}, {0.3, 0.2, 0.5, 0}
  };

  private static final double[][] NO_METRIC = {
    {0, 1, 900, 2}, {0, 0, 1, 3}, {9, 1, 0, 1}, {5, 3, 1, 0.5}
  };

  public static final Space<String> DAMERAU =
      new Space<>(
          "damerau",
          Metrics.damerau(),
          NaiveEdits::damerau,
          Set.of(PIVOTS, OVERLAP, KEYS),
          texts());
  public static final Space<String> OSA =
      new Space<>("osa", Metrics.osa(), Naive::osa, Set.of(OVERLAP, KEYS), texts());
  public static final Space<String> INDEL =
      new Space<>(
          "indel", Metrics.indel(), NaiveEdits::indel, Set.of(PIVOTS, OVERLAP, KEYS), texts());
  public static final Space<String> NORMALIZED =
      new Space<>(
          "normalized-levenshtein",
          Metrics.normalizedLevenshtein(),
          NaiveEdits::normalizedLevenshtein,
          Set.of(OVERLAP, KEYS),
          texts());
  public static final Space<String> JARO_WINKLER =
      new Space<>(
          "jaro-winkler", Metrics.jaroWinkler(), NaiveEdits::jaroWinkler, Set.of(OVERLAP), texts());

  private EditSpaces() {}

  static List<Space<?>> all() {
    return List.of(
        DAMERAU,
        OSA,
        INDEL,
        NORMALIZED,
        JARO_WINKLER,
        new Space<>(
            "weighted-edit",
            Metrics.weightedEdit(SubstitutionMatrix.mpam()),
            (a, b) -> NaiveEdits.weighted(a, b, "ACGTXB", MPAM, 7, 7),
            Set.of(PIVOTS, OVERLAP),
            sequences("ACGTXacgt", "ACGTBb")),
        weighted("weighted edits in fractions", FRACTIONS, 0.3, 0.3, Set.of(PIVOTS, OVERLAP)),
        weighted("weighted edits that are no metric", NO_METRIC, 0.7, 4, Set.of(OVERLAP)));
  }

  private static Space<String> weighted(
      String name, double[][] costs, double delete, double insert, Set<Plan> filters) {
    return new Space<>(
        name,
        Metrics.weightedEdit(SubstitutionMatrix.of("ACGT", costs), delete, insert),
        (a, b) -> NaiveEdits.weighted(a, b, "ACGT", costs, delete, insert),
        filters,
        sequences("ACGT", "ACGT"));
  }

  private static List<Shape<String>> texts() {
    return Stream.concat(borrowed(), sequences("abcde", "abcde#").stream()).toList();
  }

  static Stream<Shape<String>> borrowed() {
    return TextShapes.all().stream().filter(shape -> BORROWED.contains(shape.name()));
  }

  static List<Shape<String>> sequences(String letters, String queryLetters) {
    return List.of(
        scrambled(Shape.LARGE, 4000, random -> random.nextInt(0, 19), letters, queryLetters),
        scrambled("a handful", 9, random -> random.nextInt(0, 90), letters, queryLetters),
        scrambled("long", 70, random -> random.nextInt(60, 200), letters, queryLetters),
        scrambled(
            "mixed lengths",
            66,
            random -> random.nextInt(4) == 0 ? 300 : random.nextInt(40),
            letters,
            queryLetters));
  }

  /** Returns families of texts that differ by edits of every kind. */
  static Shape<String> scrambled(
      String name, int size, ToIntFunction<Random> length, String letters, String queryLetters) {
    return new Shape<>(
        name,
        random -> {
          List<String> items = new ArrayList<>();
          while (items.size() < size) {
            items.add(
                items.isEmpty() || random.nextInt(3) == 0
                    ? word(random, length.applyAsInt(random), letters)
                    : edited(random, Shape.pick(random, items), random.nextInt(4), letters));
          }
          List<String> queries = new ArrayList<>();
          while (queries.size() < Shape.QUERIES) {
            queries.add(edited(random, Shape.pick(random, items), random.nextInt(5), queryLetters));
          }
          return new Sample<>(items, queries);
        });
  }

  /** Returns a random text. */
  public static String word(Random random, int length, String letters) {
    return random
        .ints(length, 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  /** Makes insertions, deletions, substitutions, and swaps with and without gaps. */
  public static String edited(Random random, String text, int edits, String letters) {
    StringBuilder out = new StringBuilder(text);
    for (int i = 0; i < edits; i++) {
      int from = random.nextInt(out.length() + 1);
      int to = Math.min(out.length(), from + random.nextInt(5));
      String inserted = word(random, random.nextInt(3), letters);
      if (to - from < 2) {
        out.replace(from, to, inserted);
      } else {
        out.replace(
            from, to, out.charAt(to - 1) + (to - from == 2 ? inserted : "") + out.charAt(from));
      }
    }
    return out.toString();
  }
}
