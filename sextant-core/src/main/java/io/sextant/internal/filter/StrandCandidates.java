package io.sextant.internal.filter;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.strand.StrandScorer;
import io.sextant.internal.metric.strand.StrandStore;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Asks a filter for each strand of a query, and offers each row once. The strand with the least
 * bound goes next, so the one that matches lowers the cut-off before the other has cost much.
 */
public final class StrandCandidates implements ScoringCandidates<String> {
  /** A filter's state for one strand, and a bound for the rows that it has yet to offer. */
  private static final class Strand {
    final Candidates<String> candidates;
    double bound;
    boolean ended;

    Strand(Candidates<String> candidates) {
      this.candidates = candidates;
    }
  }

  private final List<Strand> strands = new ArrayList<>();
  private final StrandScorer scorer;
  private final CandidateBatch own = new CandidateBatch();

  /** A bit for each row that has been offered, and the words of it that are not zero. */
  private final long[] offered;

  private int[] usedWords = new int[16];
  private int usedCount;
  private int count;
  private int last;
  private boolean ordered;

  /** Returns the filter's candidates, for both strands if the store's scorer measures both. */
  @SuppressWarnings("unchecked") // Such a store holds texts.
  public static <T> Candidates<T> whereNeeded(Filter<T> filter, Store<T> store) {
    return store instanceof StrandStore both && !(filter instanceof Scan)
        ? (Candidates<T>) new StrandCandidates((Filter<String>) filter, both)
        : filter.newCandidates();
  }

  private StrandCandidates(Filter<String> filter, StrandStore store) {
    offered = new long[Math.ceilDiv(store.size(), Long.SIZE)];
    scorer =
        new StrandScorer(_ -> {
          strands.add(new Strand(filter.newCandidates()));
          return ScoringCandidates.scorerOf(strands.getLast().candidates, store.oneStrand());
        });
  }

  @Override
  public Scorer<String> scorer() {
    return scorer;
  }

  @Override
  public void start(String query, int wanted) {
    while (usedCount > 0) {
      offered[usedWords[--usedCount]] = 0;
    }
    ordered = wanted > 0;
    count = scorer.strands().size();
    last = count - 1;
    for (int i = 0; i < count; i++) {
      Strand strand = strands.get(i);
      strand.candidates.start(scorer.strands().get(i), Math.max(ANY_ORDER, wanted));
      strand.bound = 0;
      strand.ended = false;
    }
  }

  @Override
  public void narrow(int from, int to) {
    for (int i = 0; i < count; i++) {
      strands.get(i).candidates.narrow(from, to);
    }
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    // Strands with equal bounds take turns.
    int chosen = -1;
    for (int turn = 1; turn <= count; turn++) {
      int i = (last + turn) % count;
      if (!strands.get(i).ended
          && (chosen < 0 || strands.get(i).bound < strands.get(chosen).bound)) {
        chosen = i;
      }
    }
    if (chosen < 0) {
      return false;
    }
    last = chosen;
    Strand strand = strands.get(chosen);
    own.clear();
    strand.ended = !strand.candidates.next(cutoff, own);
    strand.bound = Double.POSITIVE_INFINITY;
    double others = remainingBound();
    for (int i = 0; i < own.size(); i++) {
      if (own.bound(i) <= cutoff && isNew(own.row(i))) {
        batch.add(own.row(i), Math.min(own.bound(i), others));
      }
    }
    if (!strand.ended) {
      strand.bound = ordered ? strand.candidates.remainingBound() : 0;
    }
    scorer.measureFirst(chosen);
    return true;
  }

  private boolean isNew(int row) {
    long word = offered[row / Long.SIZE];
    if (word == 0) {
      if (usedCount == usedWords.length) {
        usedWords = Arrays.copyOf(usedWords, 2 * usedCount);
      }
      usedWords[usedCount++] = row / Long.SIZE;
    }
    offered[row / Long.SIZE] = word | 1L << row;
    return (word >>> row & 1) == 0;
  }

  @Override
  public double remainingBound() {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, strands.get(i).bound);
    }
    return least;
  }
}
