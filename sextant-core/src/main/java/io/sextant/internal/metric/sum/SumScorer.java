package io.sextant.internal.metric.sum;

import io.sextant.internal.metric.Scorer;
import io.sextant.metric.Part;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Adds up one part after another, and drops each row as soon as it passes the limit. */
final class SumScorer<T> implements Scorer<T> {
  private static final class Term<T, P> {
    final Part<T, P> part;
    final Scorer<P> scorer;
    final BitSet missing;
    boolean queryLacks;

    Term(SumStore.Term<T, P> stored) {
      part = stored.part();
      scorer = stored.store().newScorer();
      missing = stored.missing();
    }

    void bind(T query) {
      queryLacks = part.isMissingFrom(query);
      if (!queryLacks) {
        scorer.bind(part.getter().apply(query));
      }
    }
  }

  private final SumStore<T> store;
  private final List<Term<T, ?>> terms = new ArrayList<>();
  private final int[] liveRows = new int[MAX_WIDTH];
  private final int[] liveOutputs = new int[MAX_WIDTH];
  private final double[] partDistances = new double[MAX_WIDTH];
  private final int[] oneRow = new int[1];
  private final double[] oneDistance = new double[1];
  private final int[] presentRows = new int[MAX_WIDTH];
  private final boolean allOptional;
  private int width = 1;

  /**
   * A bit for each of the rows being measured that has an optional part in common with the query.
   */
  private int sharing;

  SumScorer(SumStore<T> store) {
    this.store = store;
    store.terms().forEach(stored -> terms.add(new Term<>(stored)));
    allOptional = terms.stream().allMatch(term -> term.part.isOptional());
  }

  @Override
  public void bind(T query) {
    width = MAX_WIDTH;
    for (Term<T, ?> term : terms) {
      term.bind(query);
      width = term.queryLacks ? width : Math.min(width, term.scorer.width());
    }
  }

  @Override
  public double farthestMatch() {
    return allOptional ? Double.MAX_VALUE : Double.POSITIVE_INFINITY;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public T get(int row) {
    return store.get(row);
  }

  @Override
  public double distance(int row, double limit) {
    oneRow[0] = row;
    distances(oneRow, 1, limit, oneDistance);
    return oneDistance[0];
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    for (int i = 0; i < count; i++) {
      liveRows[i] = rows[i];
      liveOutputs[i] = i;
      out[i] = 0;
    }
    int live = count;
    sharing = 0;
    for (int term = 0; term < terms.size() && live > 0; term++) {
      live = add(terms.get(term), live, limit, out);
    }
    for (int i = 0; allOptional && i < live; i++) {
      if ((sharing >>> liveOutputs[i] & 1) == 0) {
        out[liveOutputs[i]] = Double.POSITIVE_INFINITY;
      }
    }
  }

  /** Adds a term to the sums of the live rows, and returns how many stay within the limit. */
  private int add(Term<T, ?> term, int live, double limit, double[] sums) {
    double weight = term.part.weight();
    // A part that stops early gives only a bound, so that must be sure to carry the sum past the
    // limit. The margins outweigh the roundings here and in the product, subnormal ones too.
    double partLimit = (limit * (1 + 0x1p-40) + Double.MIN_NORMAL) / weight + Double.MIN_NORMAL;
    if (term.part.isOptional()) {
      measurePresent(term, live, partLimit);
    } else {
      term.scorer.distances(liveRows, live, partLimit, partDistances);
    }
    int kept = 0;
    for (int i = 0; i < live; i++) {
      int output = liveOutputs[i];
      sums[output] += weight * partDistances[i];
      liveRows[kept] = liveRows[i];
      liveOutputs[kept] = output;
      kept += sums[output] <= limit ? 1 : 0;
    }
    return kept;
  }

  /** Measures the live rows that have an optional part, and gives the others its set distance. */
  private void measurePresent(Term<T, ?> term, int live, double limit) {
    int present = 0;
    int places = 0;
    for (int i = 0; i < live && !term.queryLacks; i++) {
      int has = term.missing.get(liveRows[i]) ? 0 : 1;
      presentRows[present] = liveRows[i];
      present += has;
      places |= has << i;
      sharing |= has << liveOutputs[i];
    }
    if (present > 0) {
      term.scorer.distances(presentRows, present, limit, partDistances);
    }
    for (int i = live - 1; i >= 0; i--) {
      partDistances[i] = (places >>> i & 1) != 0 ? partDistances[--present] : term.part.ifMissing();
    }
  }
}
