package io.sextant.internal.metric.sequence;

import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.SubstitutionMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The costs between letters, rounded down to whole steps for filters to count. Letters are also
 * grouped at a few levels, each coarser than the last. Two letters are at least as many steps apart
 * as there are levels that separate them. At level 0, letters of different groups are a step apart.
 */
final class LetterSteps {
  /** The letter of a query's code point that is a step from every letter of the rows. */
  static final int FOREIGN = -1;

  private static final int MOST_LETTERS = 1 << Byte.SIZE;
  private static final int MOST_LEVELS = 4;
  private static final int MOST_STEPS = 127;

  /** Covers the rounding of a cost to steps, and of a sum of up to 2^31 costs. */
  private static final double SHORTFALL = 1e-6;

  /** A distance that each step is sure to add. */
  final double stepDistance;

  /** The letter of each symbol of the rows. */
  final int[] letterOf;

  /** For each level, each letter's group. Groups are numbered from 0, on through the levels. */
  final int[][] groups;

  /** The number of groups at all levels. */
  final int groupCount;

  private final IntUnaryOperator letterOfCodePoint;
  private final IntBinaryOperator steps;

  private LetterSteps(
      Alphabet alphabet,
      IntUnaryOperator letterOfCodePoint,
      double stepDistance,
      int[][] groups,
      IntBinaryOperator steps) {
    this.letterOfCodePoint = letterOfCodePoint;
    this.stepDistance = stepDistance;
    this.groups = groups;
    this.steps = steps;
    groupCount = endOf(groups[groups.length - 1]);
    letterOf = new int[alphabet.size()];
    for (int symbol = 1; symbol < letterOf.length; symbol++) {
      letterOf[symbol] = letterOfCodePoint.applyAsInt(alphabet.codePoint(symbol));
    }
  }

  /** Returns the steps of Hamming distance, with letters merged if there are many. */
  static LetterSteps ofMismatches(Alphabet alphabet) {
    int[][] groups = {
      IntStream.range(0, Math.clamp(alphabet.size() - 1, 1, MOST_LETTERS)).toArray()
    };
    // Symbol 0 leaves a remainder of -1, which is FOREIGN.
    return new LetterSteps(
        alphabet, letter -> (alphabet.symbol(letter) - 1) % MOST_LETTERS, 1, groups, (_, _) -> 1);
  }

  /** Returns the steps of a matrix that has all of the alphabet's letters. */
  static LetterSteps of(SubstitutionMatrix matrix, Alphabet alphabet) {
    int size = matrix.letters().length();
    double[] costs =
        IntStream.range(0, size * size)
            .mapToDouble(cell -> matrix.cost(cell / size, cell % size))
            .filter(cost -> cost > 0)
            .sorted()
            .toArray();
    // Steps much finer than the usual cost would only make for more rounds and levels.
    double step = costs.length == 0 ? 1 : Math.max(costs[0], costs[costs.length / 2] / MOST_LEVELS);
    IntBinaryOperator steps = (from, to) -> wholeSteps(matrix.cost(from, to), step);
    List<int[]> levels = new ArrayList<>();
    for (int level = 0; level < MOST_LEVELS; level++) {
      int most = level;
      int[] groups = MatrixLetters.linked(matrix, cost -> wholeSteps(cost, step) <= most);
      // A level at which most letters are one group would hardly tighten the bound.
      if (level > 0 && largestGroup(groups) > size * 3 / 4) {
        break;
      }
      int first = level == 0 ? 0 : endOf(levels.getLast());
      levels.add(Arrays.stream(groups).map(group -> first + group).toArray());
    }
    return new LetterSteps(
        alphabet, matrix::indexOf, step * (1 - SHORTFALL), levels.toArray(int[][]::new), steps);
  }

  /** Rounds down, but lets a cost of 0.3 be three steps of 0.1. */
  private static int wholeSteps(double cost, double step) {
    return (int) Math.min(MOST_STEPS, cost / step + SHORTFALL / 1000);
  }

  private static int largestGroup(int[] groups) {
    int[] sizes = new int[groups.length];
    for (int group : groups) {
      sizes[group]++;
    }
    return Arrays.stream(sizes).max().orElse(0);
  }

  int letters() {
    return groups[0].length;
  }

  /** Returns the number after a level's last group. */
  static int endOf(int[] groups) {
    return Arrays.stream(groups).max().orElse(0) + 1;
  }

  /** Returns the steps from a query's letter to a row's, of another group at level 0. */
  int steps(int from, int to) {
    return steps.applyAsInt(from, to);
  }

  /** Puts the letters of a row in {@code out}. */
  void readRow(Texts texts, int row, Symbols out) {
    out.load(texts.symbols(), row);
    for (int i = 0; i < out.length; i++) {
      out.values[i] = letterOf[out.values[i]];
    }
  }

  /** Puts the letters of a query that the scorer has accepted in {@code out}. */
  void readQuery(String query, Symbols out) {
    String text = Alphabet.composed(query);
    int[] letters = out.reserve(text.length());
    int length = 0;
    for (int i = 0; i < text.length(); length++) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      letters[length] = letterOfCodePoint.applyAsInt(codePoint);
    }
    out.length = length;
  }
}
