package io.sextant.internal.metric;

import io.sextant.internal.storage.Sequences;

/**
 * A view of rows as strings of symbols, where the distance is the fewest edits from the query to a
 * run of the row.
 */
public interface Infixes<T> {
  Sequences symbols();

  /** Returns the number of different symbols. */
  int kinds();

  /** Returns whether the run must be a prefix. */
  boolean fromStart();

  /** Returns whether a letter may match several symbols. */
  boolean ambiguous();

  /** Returns a reader for one thread. */
  Reader<T> newReader();

  /** A scorer that also shows its query, and measures windows of the symbols. */
  interface Reader<T> extends Scorer<T> {
    int queryLength();

    /** Returns one of the query's symbols, where none is ambiguous. */
    int querySymbol(int place);

    /** Sets for each symbol a bit for each of the query's first 64 letters that it matches. */
    void matches(long[] bySymbol);

    /** Queues a window within one row, whose distance will go to the given place of the output. */
    void add(long start, int length, int place);

    /**
     * Lowers each place of {@code best}, which is at most the query's length, to the distance of
     * its nearest window.
     */
    void flush(int[] best);
  }
}
