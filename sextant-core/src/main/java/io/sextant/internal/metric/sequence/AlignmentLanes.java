package io.sextant.internal.metric.sequence;

import static io.sextant.internal.kernel.align.AlignmentKernels.FULL;
import static io.sextant.internal.kernel.align.AlignmentKernels.MAX_COST;
import static io.sextant.internal.kernel.align.AlignmentKernels.TEXTS;

import io.sextant.internal.kernel.align.AlignmentKernels;
import io.sextant.internal.kernel.align.AlignmentKernels.Costs;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.Fact;
import java.util.Arrays;

/**
 * Aligns a query with many texts at once, in a band, with costs scaled and rounded down to bytes.
 * That gives the distance where the costs are small whole numbers, and otherwise a tight bound.
 */
final class AlignmentLanes {
  /** Marks a text that the lanes can neither measure nor rule out. */
  static final double UNDECIDED = -1;

  /**
   * What the costliest step costs once scaled. More would be tighter, but fill the cells sooner.
   */
  private static final int SCALED_MAX_COST = 100;

  private final WeightedEdit metric;
  private final AlignmentKernels kernels;
  private final Sequences texts;
  private final boolean exact;
  private final double scale;
  private final Costs costs;

  private final long[] starts = new long[TEXTS];
  private final int[] lengths = new int[TEXTS];
  private final long[] eights = new long[TEXTS];
  private final byte[] symbols = new byte[Long.BYTES * TEXTS];
  private short[] cells = {};

  /** The texts need byte symbols below {@code TEXTS}, which the matrix has at {@code positions}. */
  AlignmentLanes(WeightedEdit metric, AlignmentKernels kernels, Sequences texts, int[] positions) {
    this.metric = metric;
    this.kernels = kernels;
    this.texts = texts;
    double gap = Math.max(metric.delete(), metric.insert());
    // No alignment pairs two letters for more than two gaps would cost.
    double maxPair =
        Math.min(WeightedEdit.usualGap(metric.matrix()), metric.delete() + metric.insert());
    double maxCost = Math.max(gap, maxPair);
    exact = metric.facts().contains(Fact.WHOLE_NUMBERS) && maxCost <= MAX_COST;
    scale = exact ? 1 : SCALED_MAX_COST / maxCost;
    byte[] pairs = new byte[metric.matrix().letters().length() * TEXTS];
    for (int letter = 0; letter < pairs.length / TEXTS; letter++) {
      for (int symbol = 1; symbol < positions.length; symbol++) {
        pairs[letter * TEXTS + symbol] =
            (byte) scaled(Math.min(maxPair, metric.matrix().cost(letter, positions[symbol])));
      }
    }
    costs = new Costs(pairs, scaled(metric.delete()), scaled(metric.insert()));
  }

  private short scaled(double cost) {
    return (short) Math.min(FULL, cost * scale);
  }

  /** Gives each row its distance, a lower bound above the limit, or {@link #UNDECIDED}. */
  void measure(int[] query, int[] rows, int count, double limit, double[] out) {
    double reach = limit * (1 + WeightedEdit.SLACK);
    int waiting = 0;
    int fewest = 0;
    int most = 0;
    for (int text = 0; text < count; text++) {
      starts[text] = texts.start(rows[text]);
      lengths[text] = texts.length(rows[text]);
      out[text] = Math.nextUp(limit);
      int surplus = query.length - lengths[text];
      double spare = (reach - metric.gaps(surplus)) / (metric.delete() + metric.insert());
      if (spare >= 0) {
        int detour = (int) Math.min(spare, Math.min(query.length, lengths[text]));
        fewest = Math.min(fewest, Math.min(0, surplus) - detour);
        most = Math.max(most, Math.max(0, surplus) + detour);
        waiting |= 1 << text;
      }
    }
    int last = start(query.length, most);
    int scaledLimit = scaled(reach);
    for (int column = 0, nextEnd = 0; waiting != 0; column++) {
      if (column == nextEnd) {
        nextEnd = Integer.MAX_VALUE;
        for (int rest = waiting; rest != 0; rest &= rest - 1) {
          int text = Integer.numberOfTrailingZeros(rest);
          if (lengths[text] > column) {
            nextEnd = Math.min(nextEnd, lengths[text]);
            continue;
          }
          waiting ^= 1 << text;
          int cell = cells[query.length * TEXTS + kernels.slot(text)];
          if (cell <= scaledLimit) {
            out[text] = exact && cell < FULL ? Math.min(cell, out[text]) : UNDECIDED;
          }
        }
        if (waiting == 0) {
          return;
        }
      }
      if (column % Long.BYTES == 0) {
        gather(column, count);
      }
      if (last < query.length) {
        fill(++last, FULL);
      }
      int first = Math.max(0, column + fewest);
      if (kernels.advance(costs, query, symbols, column % Long.BYTES * TEXTS, cells, first, last)
          > scaledLimit) {
        return;
      }
    }
  }

  /** Fills the first column down to the band's edge, and returns the last row filled. */
  private int start(int queryLength, int mostSurplus) {
    if (cells.length <= (long) queryLength * TEXTS) {
      cells = new short[Math.multiplyExact(queryLength + 1, TEXTS)];
    }
    int last = Math.min(queryLength, mostSurplus);
    for (int row = 0; row <= last; row++) {
      fill(row, (short) Math.min(FULL, (long) row * costs.delete()));
    }
    return last;
  }

  private void fill(int row, short value) {
    Arrays.fill(cells, row * TEXTS, (row + 1) * TEXTS, value);
  }

  /** Lays out the next eight columns. What lies past a text's end is never read back. */
  private void gather(int column, int count) {
    // A short loop goes first, so that the cache misses overlap.
    for (int text = 0; text < count; text++) {
      eights[text] =
          texts.values().column().getLong(starts[text] + Math.min(column, lengths[text]));
    }
    for (int text = 0; text < count; text++) {
      long eight = eights[text];
      for (int i = 0; i < Long.BYTES; i++) {
        symbols[i * TEXTS + text] = (byte) (eight >>> (i * Byte.SIZE));
      }
    }
  }
}
