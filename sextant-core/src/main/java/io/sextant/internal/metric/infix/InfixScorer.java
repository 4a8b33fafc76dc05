package io.sextant.internal.metric.infix;

import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.dna.BaseMasks;
import io.sextant.internal.metric.dna.Bases;
import io.sextant.internal.metric.edit.EditScorer;
import io.sextant.internal.metric.edit.StripMasks;
import io.sextant.internal.metric.text.DecodedTexts;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;

/**
 * Measures packed texts. A long one is cut into windows that overlap, so that it fills the lanes.
 */
final class InfixScorer implements Infixes.Reader<String> {
  /** With fewer letters than this in few rows, the job is over before vector code is compiled. */
  private static final int FEWEST_LETTERS_FOR_LANES = 1 << 16;

  /** A window is at least so many times as long as its overlap with the next. */
  private static final int WINDOW_OVER_OVERLAP = 4;

  private static final int SHORTEST_WINDOW = 512;

  private final InfixDistance metric;
  private final Texts texts;
  private final Sequences symbols;
  private final InfixBand band;
  private final Symbols query = new Symbols();
  private final Symbols buffer = new Symbols();
  private final int[] best = new int[MAX_WIDTH];
  private final int width;
  private final DecodedTexts decoded;

  @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads that prefetch.
  private int fetched;

  InfixScorer(InfixDistance metric, Texts texts) {
    this.metric = metric;
    this.texts = texts;
    symbols = texts.symbols();
    decoded = new DecodedTexts(texts);
    boolean small =
        symbols.size() < EditScorer.FEWEST_FOR_LANES
            && symbols.values().bytes() < FEWEST_LETTERS_FOR_LANES;
    int atOnce = small ? 1 : MAX_WIDTH;
    band =
        new InfixBand(
            metric.fromStart(),
            metric.iupac()
                ? new BaseMasks(atOnce, texts.alphabet())
                : StripMasks.ofLetters(atOnce, texts.alphabet().size()));
    // Long rows come few at a time, so that each gains from the cut-off that the last ones left.
    width = (int) Math.clamp(16_384 / Math.max(1, symbols.meanLength()), 1, atOnce);
  }

  @Override
  public void bind(String text) {
    if (metric.iupac()) {
      Bases.encode(text, query);
    } else {
      texts.encode(text, query);
    }
    band.bind(query);
  }

  @Override
  public double distance(int row, double limit) {
    queue(row, 0, (int) limit, band.lanes());
    band.flush(symbols.values(), best);
    return best[0];
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    int windows = band.lanes() / Math.max(1, count);
    for (int i = 0; i < count; i++) {
      queue(rows[i], i, (int) limit, windows);
    }
    band.flush(symbols.values(), best);
    for (int i = 0; i < count; i++) {
      out[i] = best[i];
    }
  }

  /** Queues a row in so many windows if it is long enough, and in more if it is very long. */
  private void queue(int row, int place, int limit, int windows) {
    best[place] = Math.min(query.length - 1, limit) + 1;
    long start = symbols.start(row);
    int length = symbols.length(row);
    // Prefetch, so that the cache misses of a call's rows overlap.
    long bytes = symbols.values().width();
    fetched +=
        symbols.values().column().touch(start * bytes, Math.min(length, SHORTEST_WINDOW) * bytes);
    if (metric.fromStart() || length < SHORTEST_WINDOW) {
      band.add(start, length, place);
      return;
    }
    long overlap = (long) query.length + best[place];
    long most = length / Math.max(SHORTEST_WINDOW / 2, WINDOW_OVER_OVERLAP * overlap);
    long count =
        Math.max(1, Math.min(most, length > 16 * SHORTEST_WINDOW ? band.lanes() : windows));
    for (long i = 0; i < count; i++) {
      long from = i * length / count;
      long to = Math.min(length, (i + 1) * length / count + overlap);
      band.add(start + from, (int) (to - from), place);
    }
  }

  @Override
  public int queryLength() {
    return query.length;
  }

  @Override
  public int querySymbol(int place) {
    return query.values[place];
  }

  @Override
  public void matches(long[] bySymbol) {
    Arrays.fill(bySymbol, 0);
    int[] sets = metric.iupac() ? Bases.setsOf(texts.alphabet()) : null;
    for (int i = 0; i < Math.min(query.length, Long.SIZE); i++) {
      if (sets == null) {
        bySymbol[query.values[i]] |= 1L << i;
        continue;
      }
      for (int symbol = 0; symbol < sets.length; symbol++) {
        bySymbol[symbol] |= (sets[symbol] & query.values[i]) == 0 ? 0 : 1L << i;
      }
    }
  }

  @Override
  public void add(long start, int length, int place) {
    band.add(start, length, place);
  }

  @Override
  public void flush(int[] distances) {
    band.flush(symbols.values(), distances);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public String get(int row) {
    return decoded.get(row, buffer);
  }
}
