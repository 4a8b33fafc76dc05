package io.sextant.internal.metric.dna;

import io.sextant.internal.kernel.text.Strip;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.edit.StripMasks;
import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Masks for a query of {@link Bases sets of bases}, each of which matches any that it meets. */
public final class BaseMasks extends StripMasks {
  /** The set of each of the texts' symbols. */
  private final int[] sets;

  /** The symbols that stand for one base. The others are rare, and are read one by one. */
  private final int[] plain;

  private final Strip found;

  /** For each base, the rows that may hold it. */
  private final long[] rows = new long[Bases.KINDS];

  /** A bit for each set that the query has. */
  private int wanted;

  /** Serves one text at a time, whose symbols are sets themselves. */
  public BaseMasks() {
    this(1, IntStream.rangeClosed(0, Bases.GAP).toArray());
  }

  /** Serves so many packed texts at a time. */
  public BaseMasks(int texts, Alphabet alphabet) {
    this(texts, Bases.setsOf(alphabet));
  }

  private BaseMasks(int texts, int[] sets) {
    super(StripKernels.select(texts), Bases.GAP + 1);
    this.sets = sets;
    plain = IntStream.range(0, sets.length).filter(i -> Integer.bitCount(sets[i]) == 1).toArray();
    found = new Strip(sets.length, lanes);
  }

  @Override
  protected void bind(Symbols query) {
    wanted = 0;
    for (int i = 0; i < query.length; i++) {
      wanted |= 1 << query.values[i];
    }
  }

  @Override
  public void mark(int lane, Numbers symbols, long from, int count) {
    read(symbols, from, count);
    fill(lane);
  }

  /**
   * Returns for each base which of up to 64 packed symbols may be it. There are so few codes that a
   * symbol always takes one byte.
   */
  long[] read(Numbers symbols, long from, int count) {
    Arrays.fill(rows, 0);
    long unread = Words.lowest(count);
    if (plain.length <= kernels.fewSymbols()) {
      kernels.find(symbols.column(), from, plain, plain.length, found, 0);
      for (int symbol : plain) {
        long holding = found.masks[symbol * lanes];
        rows[Integer.numberOfTrailingZeros(sets[symbol])] |= holding;
        unread &= ~holding;
      }
    }
    for (; unread != 0; unread &= unread - 1) {
      int row = Long.numberOfTrailingZeros(unread);
      note(row, sets[symbols.column().getByte(from + row)]);
    }
    return rows;
  }

  @Override
  public void mark(int lane, int[] symbols, int from, int count) {
    Arrays.fill(rows, 0);
    for (int row = 0; row < count; row++) {
      note(row, sets[symbols[from + row]]);
    }
    fill(lane);
  }

  private void note(int row, int set) {
    for (int bases = set; bases != 0; bases &= bases - 1) {
      rows[Integer.numberOfTrailingZeros(bases)] |= 1L << row;
    }
  }

  private void fill(int lane) {
    for (int rest = wanted; rest != 0; rest &= rest - 1) {
      int set = Integer.numberOfTrailingZeros(rest);
      long matching = 0;
      for (int bases = set; bases != 0; bases &= bases - 1) {
        matching |= rows[Integer.numberOfTrailingZeros(bases)];
      }
      strip.masks[set * lanes + lane] = matching;
    }
  }

  /** Marking writes every mask that is read, so nothing needs emptying. */
  @Override
  public void clear() {}
}
