package io.sextant.internal.metric.key;

import java.util.List;

/**
 * A view of objects as equally many digits, such as bits or letters. Each change of a digit takes a
 * whole number of steps, and the steps between two objects bound their distance from below.
 */
public interface Digits<T> {
  /** A change of a digit to one that rows have, by exclusive or with {@code flip}. */
  record Change(int flip, int steps) {}

  /** Returns the number of digits in an object. */
  int length();

  /** Returns the bits of a digit, from 1 to 8. */
  int digitBits();

  /** Returns every change of a query's digit, fewest steps first. Each takes at least one. */
  List<Change> changes(int digit);

  /** Returns a distance that each step is sure to add. */
  double stepDistance();

  /** Returns the most bits of a sketch that one step changes. */
  int sketchBitsPerStep();

  /** Returns a rough time for reading one object. */
  double readNanos();

  /** Returns a reader for one thread. */
  Reader<T> newReader();

  /** Puts an object's digits end to end in {@code out}, low bits first, and returns its sketch. */
  interface Reader<T> {
    long readRow(int row, long[] out);

    long readQuery(T query, long[] out);
  }
}
