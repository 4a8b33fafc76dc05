package io.sextant.internal.metric.strand;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.dna.Bases;
import io.sextant.metric.InvalidObjectException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Measures rows against each strand of a query, and gives the least distance. */
public final class StrandScorer implements Scorer<String> {
  private final IntFunction<Scorer<String>> makers;
  private final List<Scorer<String>> scorers = new ArrayList<>();
  private final double[] others = new double[MAX_WIDTH];
  private List<String> strands = List.of();
  private int first;

  /** Takes a function that makes the scorer of each strand, when that is first needed. */
  public StrandScorer(IntFunction<Scorer<String>> makers) {
    this.makers = makers;
    scorers.add(makers.apply(0));
  }

  @Override
  public void bind(String query) {
    strands = Bases.strands(query);
    first = 0;
    for (int strand = 0; strand < strands.size(); strand++) {
      if (strand == scorers.size()) {
        scorers.add(makers.apply(strand));
      }
      try {
        scorers.get(strand).bind(strands.get(strand));
      } catch (InvalidObjectException e) {
        Bases.allowRefusal(strand, e);
        strands = strands.subList(0, strand);
      }
    }
  }

  /** Returns the strands of the bound query. */
  public List<String> strands() {
    return strands;
  }

  /** Names the strand that is likely the nearest, whose distances then limit the others'. */
  public void measureFirst(int strand) {
    first = strand;
  }

  @Override
  public double distance(int row, double limit) {
    double least = scorers.get(first).distance(row, limit);
    for (int strand = 0; strand < strands.size(); strand++) {
      if (strand != first) {
        least = Math.min(least, scorers.get(strand).distance(row, Math.min(limit, least)));
      }
    }
    return least;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    scorers.get(first).distances(rows, count, limit, out);
    double farthest = 0;
    for (int i = 0; i < count; i++) {
      farthest = Math.max(farthest, out[i]);
    }
    for (int strand = 0; strand < strands.size(); strand++) {
      if (strand != first) {
        scorers.get(strand).distances(rows, count, Math.min(limit, farthest), others);
        for (int i = 0; i < count; i++) {
          out[i] = Math.min(out[i], others[i]);
        }
      }
    }
  }

  @Override
  public int width() {
    return scorers.getFirst().width();
  }

  @Override
  public String get(int row) {
    return scorers.getFirst().get(row);
  }
}
