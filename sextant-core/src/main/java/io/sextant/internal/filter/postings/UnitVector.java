package io.sextant.internal.filter.postings;

import io.sextant.internal.metric.term.TermVector;
import java.util.Arrays;

/**
 * Scratch space for a vector of length 1, with its terms from the commonest to the rarest.
 *
 * <p>Where rows have negative values, a term has one list for each sign. A query reads only the
 * list of its own sign, and leaving out the negative products only raises a cosine.
 */
final class UnitVector {
  /** The whole number that stands for a value of 1. The product of two fits an int. */
  static final int WEIGHT_ONE = 1 << 15;

  /** Covers the rounding of a length, over up to 2^31 terms. */
  private static final double UPWARD = 1 + 0x1p-20;

  final TermVector given = new TermVector();
  private final boolean signed;
  private long[] order = {};

  int size;
  int[] lists = {};

  /** Each term's absolute value, rounded up to a multiple of 1 / {@link #WEIGHT_ONE}. */
  int[] weights = {};

  /** For each term, at least the length of the vector's part on that term and commoner ones. */
  double[] tails = {};

  UnitVector(boolean signed) {
    this.signed = signed;
  }

  /** Returns the list of the {@link #given} vector's term at {@code place}. */
  int listAt(int place) {
    int term = given.terms[place];
    return signed ? 2 * term + (given.values[place] < 0 ? 1 : 0) : term;
  }

  /** Fills this from the {@link #given} vector. */
  void scale() {
    if (order.length < given.size) {
      order = new long[given.terms.length];
      lists = new int[order.length];
      weights = new int[order.length];
      tails = new double[order.length];
    }
    size = 0;
    boolean sorted = true;
    for (int i = 0; i < given.size; i++) {
      if (signed || given.values[i] > 0) {
        order[size] = (long) listAt(i) << Integer.SIZE | i;
        sorted &= size == 0 || order[size - 1] < order[size];
        size++;
      }
    }
    if (!sorted) {
      Arrays.sort(order, 0, size);
    }
    double scale = UPWARD / Math.sqrt(given.square);
    double square = Double.MIN_NORMAL; // For the squares that underflow.
    for (int i = 0; i < size; i++) {
      double value = Math.abs(given.values[(int) order[i]]) * scale;
      square += value * value;
      lists[i] = (int) (order[i] >>> Integer.SIZE);
      weights[i] = (int) (value * WEIGHT_ONE) + 1;
      tails[i] = Math.sqrt(square);
    }
  }
}
