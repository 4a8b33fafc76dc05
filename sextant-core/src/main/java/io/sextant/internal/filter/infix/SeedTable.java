package io.sextant.internal.filter.infix;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Every position of the rows' symbols, sorted by the <em>seed</em> that starts there: a few
 * letters, each cut to a code of a few bits, with the first one highest. So a shorter seed is a
 * range of the table. Letters that share a code, and seeds that run into the next row, only add
 * false hits.
 *
 * @param codes the code of each symbol
 * @param bits the bits of a code
 * @param length the letters of a seed
 * @param starts an int for each seed, where its positions start, and one more
 * @param positions an int each
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SeedTable<T>(
    Infixes<T> infixes, int[] codes, int bits, int length, Column starts, Column positions)
    implements Filter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "seeds";

  private static final int MOST_CODE_BITS = 5;
  private static final int FEWEST_SEED_BITS = 8;
  private static final int MOST_SEED_BITS = 24;
  private static final int SAMPLED_LETTERS = 1 << 14;

  /** The share of the letters that get a code of their own. */
  private static final double COMMON_SHARE = 0.85;

  private static final int CHUNK = 1 << 12;

  /** Each thread reads all the letters, so more would gain little. */
  private static final int MOST_THREADS = 8;

  /** Returns whether the table can serve these rows. */
  public static boolean serves(Infixes<?> infixes) {
    return !infixes.fromStart() && !infixes.ambiguous() && letters(infixes) < Integer.MAX_VALUE;
  }

  public static long letters(Infixes<?> infixes) {
    return infixes.symbols().starts().get(infixes.symbols().size());
  }

  /** Builds the filter for a store that it {@link #serves}, and leaves the rows as they are. */
  public static <T> BuiltFilter<T> arrange(Store<T> store, Workers workers) {
    Infixes<T> infixes = store.infixes().orElseThrow();
    int letters = (int) letters(infixes);
    int[] codes = new int[infixes.kinds()];
    int bits = chooseCodes(infixes.symbols().values(), letters, codes);
    // About four positions to a seed.
    int wanted = Integer.SIZE - Integer.numberOfLeadingZeros(letters / 4);
    int length = Math.clamp(wanted, FEWEST_SEED_BITS, MOST_SEED_BITS) / bits;
    int[] next = new int[(1 << (bits * length)) + 1];
    SeedTable<T> table =
        new SeedTable<>(
            infixes,
            codes,
            bits,
            length,
            Column.allocate((long) next.length * Integer.BYTES),
            Column.allocate((long) letters * Integer.BYTES));
    table.sort(next, workers);
    return new BuiltFilter<>(IntStream.range(0, store.size()).toArray(), store, table, 0);
  }

  /** Gives the symbols codes in falling order of frequency, and returns the bits of one. */
  private static int chooseCodes(Numbers symbols, int letters, int[] codes) {
    int samples = Math.min(letters, SAMPLED_LETTERS);
    int[] counts = new int[codes.length];
    for (long i = 0; i < samples; i++) {
      counts[(int) symbols.get(i * letters / samples)]++;
    }
    Integer[] ranked = IntStream.range(0, codes.length).boxed().toArray(Integer[]::new);
    Arrays.sort(ranked, Comparator.comparingInt(symbol -> -counts[symbol]));
    int common = 0;
    for (int covered = 0; covered < COMMON_SHARE * samples; common++) {
      covered += counts[ranked[common]];
    }
    int needed = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, common - 1));
    int bits = Math.min(needed, MOST_CODE_BITS);
    for (int rank = 0; rank < ranked.length; rank++) {
      codes[ranked[rank]] = rank % (1 << bits);
    }
    return bits;
  }

  /** A counting sort, in which each thread takes a range of the seeds. */
  private void sort(int[] next, Workers workers) {
    int parts =
        letters(infixes) < 1 << 20 ? 1 : Math.min(workers.execution().threads(), MOST_THREADS);
    workers.each(parts, part -> pass(part, parts, next, false, workers));
    for (int seed = 0, start = 0; seed < next.length; seed++) {
      int count = next[seed];
      next[seed] = start;
      start += count;
    }
    starts.write(0, next, 0, next.length);
    workers.each(parts, part -> pass(part, parts, next, true, workers));
  }

  private void pass(int part, int parts, int[] next, boolean placing, Workers workers) {
    int mask = next.length - 2;
    int lowest = (int) ((mask + 1L) * part / parts);
    int count = (int) ((mask + 1L) * (part + 1) / parts) - lowest;
    long letters = letters(infixes);
    int[] symbols = new int[CHUNK + length];
    int[] seeds = new int[CHUNK + 1];
    int[] places = new int[CHUNK + 1];
    for (long from = 0; from < letters; from += CHUNK) {
      workers.checkCancelled();
      // What follows the last letter may be any symbols.
      infixes
          .symbols()
          .values()
          .read(from, (int) Math.min(symbols.length, letters - from), symbols);
      int seed = 0;
      for (int i = 0; i < length - 1; i++) {
        seed = seed << bits | codes[symbols[i]];
      }
      // The thread's own seeds are listed first, so that the cache misses below overlap.
      int own = 0;
      for (int i = 0, end = (int) Math.min(CHUNK, letters - from); i < end; i++) {
        seed = (seed << bits | codes[symbols[i + length - 1]]) & mask;
        seeds[own] = seed;
        places[own] = (int) from + i;
        own += (seed - lowest - count & ~(seed - lowest)) >>> 31;
      }
      for (int i = 0; i < own; i++) {
        seeds[i] = next[seeds[i]]++;
      }
      for (int i = 0; placing && i < own; i++) {
        positions.setInt((long) seeds[i] * Integer.BYTES, places[i]);
      }
    }
  }

  /** Returns where the positions of a seed of {@code letters} letters start. */
  int start(int seed, int letters) {
    return starts.getInt(((long) seed << (bits * (length - letters))) * Integer.BYTES);
  }

  int position(int entry) {
    return positions.getInt((long) entry * Integer.BYTES);
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          out.writeInts(codes);
          out.writeInt(bits);
          out.writeInt(length);
          out.writeColumn(starts);
          out.writeColumn(positions);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    Infixes<T> infixes =
        store
            .infixes()
            .filter(SeedTable::serves)
            .orElseThrow(() -> in.corrupt("its objects have no seeds"));
    int[] codes = in.readInts();
    in.require(codes.length == infixes.kinds(), "its seeds' codes are not those of its letters");
    int bits = in.readInt(1, MOST_CODE_BITS);
    int length = in.readInt(1, MOST_SEED_BITS / bits);
    return new SeedTable<>(infixes, codes, bits, length, in.readColumn(), in.readColumn());
  }

  @Override
  public long bytes() {
    return starts.bytes() + positions.bytes();
  }

  @Override
  public Candidates<T> newCandidates() {
    return new SeedCandidates<>(this);
  }
}
