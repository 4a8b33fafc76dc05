package io.sextant.internal.search;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of small numbers. A changed copy shares all but the changed pages with its
 * original, so marking one number is cheap however many there are.
 */
public final class Marks {
  private static final int PAGE_SHIFT = 14;
  private static final int PAGE_WORDS = (1 << PAGE_SHIFT) / Long.SIZE;

  private final int size;

  /** A bit for each number, which holds wherever there is no page; null for none set. */
  private final @Nullable Column base;

  private final long[][] pages;

  private Marks(int size, @Nullable Column base, long[][] pages) {
    this.size = size;
    this.base = base;
    this.pages = pages;
  }

  /** Returns the set of numbers below {@code size} whose bits are set, or the empty one. */
  public static Marks of(int size, @Nullable Column bits) {
    return new Marks(size, bits, new long[(size >>> PAGE_SHIFT) + 1][]);
  }

  public boolean has(int number) {
    return (word(number >>> 6) >>> number & 1) != 0;
  }

  private long word(int index) {
    long[] page = pages[index / PAGE_WORDS];
    if (page != null) {
      return page[index % PAGE_WORDS];
    }
    return base == null ? 0 : base.getLong((long) index * Long.BYTES);
  }

  private int words() {
    return Math.ceilDiv(size, Long.SIZE);
  }

  /** Returns this set with {@code numbers} too. */
  public Marks with(int[] numbers) {
    long[][] changed = pages.clone();
    BitSet copied = new BitSet();
    for (int number : numbers) {
      int page = number >>> PAGE_SHIFT;
      if (!copied.get(page)) {
        copied.set(page);
        int first = page * PAGE_WORDS;
        changed[page] = new long[Math.min(PAGE_WORDS, words() - first)];
        Arrays.setAll(changed[page], i -> word(first + i));
      }
      changed[page][(number >>> 6) % PAGE_WORDS] |= 1L << number;
    }
    return new Marks(size, base, changed);
  }

  /** Returns the bits, as {@link #of} takes them. */
  public Column bits() {
    Column bits = Column.allocate((long) words() * Long.BYTES);
    for (int index = 0; index < words(); index++) {
      bits.setLong((long) index * Long.BYTES, word(index));
    }
    return bits;
  }
}
