package io.sextant.internal.metric.edit;

import io.sextant.internal.storage.Sequences;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where the texts of each length differ, for those lengths at which much is shared: a prefix, a
 * suffix, or a few of them. Parts of equal length would then be the same in most rows, so they are
 * cut to hold equally many varied places instead. Any cut is exact, so neither a row nor a query
 * needs to have the shared letters.
 */
final class VariedPlaces {
  static final VariedPlaces NONE = new VariedPlaces(new double[0][]);

  /** The rows sampled of each length. Fewer rows than this cannot crowd a bucket. */
  private static final int SAMPLE = 256;

  private static final int CONTEXT_BITS = 10;

  /** The least gap between the shares of rows that vary at the most and the least varied place. */
  private static final double LEAST_CONTRAST = 0.35;

  /** With a smaller share of shared places, keys of several even parts are selective enough. */
  private static final double LEAST_SHARED = 0.4;

  /** By length, the total weight before each place and the end; null where even parts serve. */
  private final double[] @Nullable [] totals;

  private VariedPlaces(double[] @Nullable [] totals) {
    this.totals = totals;
  }

  /** Samples the rows. The same rows in the same order give the same places anywhere. */
  static VariedPlaces of(Sequences symbols) {
    Map<Integer, LengthSample> samples = new HashMap<>();
    SplittableRandom random = new SplittableRandom(0);
    int rows = symbols.size();
    // Some thousands of draws meet every length that has more than a few hundredths of the rows.
    for (int draw = 0; draw < Math.min(rows, 16 * SAMPLE + rows / 16); draw++) {
      int row = random.nextInt(rows);
      samples.computeIfAbsent(symbols.length(row), _ -> new LengthSample()).add(row);
    }
    double[][] totals = new double[0][];
    for (Map.Entry<Integer, LengthSample> sample : samples.entrySet()) {
      int length = sample.getKey();
      double[] own =
          sample.getValue().size < SAMPLE || length == 0
              ? null
              : totals(misses(symbols, sample.getValue().rows, length));
      if (own != null) {
        totals = Arrays.copyOf(totals, Math.max(totals.length, length + 1));
        totals[length] = own;
      }
    }
    return totals.length == 0 ? NONE : new VariedPlaces(totals);
  }

  private static final class LengthSample {
    int[] rows = new int[4];
    int size;

    void add(int row) {
      if (size < SAMPLE) {
        rows = size < rows.length ? rows : Arrays.copyOf(rows, 2 * size);
        rows[size++] = row;
      }
    }
  }

  /**
   * Returns for each place the share of rows whose letter is not that of the last row with the same
   * two letters before it. So a few different prefixes count as shared too, past their start.
   */
  private static double[] misses(Sequences symbols, int[] rows, int length) {
    int[][] texts = new int[SAMPLE][length];
    for (int i = 0; i < SAMPLE; i++) {
      symbols.read(rows[i], texts[i]);
    }
    double[] misses = new double[length];
    for (int place = 0; place < length; place++) {
      misses[place] = missesAt(texts, place) / (SAMPLE / 2.0);
    }
    return misses;
  }

  /** The first half of the sample only fills the table. */
  private static int missesAt(int[][] texts, int place) {
    int[] lastAfter = new int[1 << CONTEXT_BITS];
    int misses = 0;
    for (int i = 1; i < SAMPLE; i++) {
      int[] text = texts[i];
      int before = (place > 0 ? text[place - 1] << 16 : 0) + (place > 1 ? text[place - 2] : 0);
      int context = (before * 0x9E3779B1) >>> -CONTEXT_BITS;
      int guess = lastAfter[context] != 0 ? lastAfter[context] : texts[i - 1][place];
      misses += i >= SAMPLE / 2 && guess != text[place] ? 1 : 0;
      lastAfter[context] = text[place];
    }
    return misses;
  }

  /** Rows that share nothing miss at every place, so only what exceeds the least miss counts. */
  private static double @Nullable [] totals(double[] misses) {
    double least = 1;
    double most = 0;
    for (double miss : misses) {
      least = Math.min(least, miss);
      most = Math.max(most, miss);
    }
    double[] totals = new double[misses.length + 1];
    int shared = 0;
    for (int place = 0; place < misses.length; place++) {
      boolean varies = misses[place] - least > (most - least) / 5;
      totals[place + 1] = totals[place] + (varies ? misses[place] - least : 0);
      shared += varies ? 0 : 1;
    }
    return most - least >= LEAST_CONTRAST && shared >= LEAST_SHARED * misses.length ? totals : null;
  }

  /**
   * Puts in {@code edges} where each part of a text starts, and where one more would. Each part has
   * at least one letter, and is followed by {@code spacing} letters that belong to none.
   */
  void cut(int length, int parts, int spacing, int[] edges) {
    double[] total = length < totals.length ? totals[length] : null;
    if (total == null) {
      int each = (length + spacing) / parts;
      int firstLonger = parts - (length + spacing - each * parts);
      for (int part = 0; part <= parts; part++) {
        edges[part] = part * each + Math.max(0, part - firstLonger);
      }
      return;
    }
    edges[0] = 0;
    edges[parts] = length + spacing;
    for (int part = 1; part < parts; part++) {
      int edge = edges[part - 1] + 1 + spacing;
      int last = edges[parts] - (parts - part) * (1 + spacing);
      // A place goes to the part that holds its middle.
      while (edge < last && (total[edge] + total[edge + 1]) * parts < 2 * total[length] * part) {
        edge++;
      }
      edges[part] = edge;
    }
  }
}
