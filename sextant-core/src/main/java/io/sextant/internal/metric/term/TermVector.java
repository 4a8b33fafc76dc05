package io.sextant.internal.metric.term;

import java.util.Arrays;

/** Scratch space for one sparse vector, with terms in the numbering of one store. */
public final class TermVector {
  public int[] terms = {};
  public double[] values = {};
  public int size;

  /** The squared length. A query's includes the terms that no row has, which are not listed. */
  public double square;

  /** Makes room for {@code count} terms, and keeps those that are there. */
  public void reserve(int count) {
    if (terms.length < count) {
      terms = Arrays.copyOf(terms, Math.max(count, count + count / 2));
      values = Arrays.copyOf(values, terms.length);
    }
  }

  public void clear() {
    size = 0;
    square = 0;
  }

  /** Adds a value to the length, and lists it unless {@code term} is negative. It needs room. */
  public void add(int term, double value) {
    square += value * value;
    if (term >= 0) {
      terms[size] = term;
      values[size++] = value;
    }
  }
}
