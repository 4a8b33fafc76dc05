package io.sextant.internal.filter.infix;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.ScoringCandidates;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;

/**
 * Of any e + 1 separate pieces of a query, a run within e edits holds one unchanged. So a round
 * looks up the rarest e + 1, and measures only the windows around their hits, which gives the
 * distance of every row within e. Rounds allow more and more edits, until the windows would cost
 * about as much as the whole text. The remaining rows are then measured in full.
 */
final class SeedCandidates<T> implements ScoringCandidates<T> {
  private static final int BATCH = 256;

  /** The edits of the first round in a search for the nearest. Each later one doubles them. */
  private static final int FIRST_EDITS = 3;

  private final SeedTable<T> table;
  private final Sequences symbols;
  private final Infixes.Reader<T> reader;

  /** For each row, 1 more than its distance, or 0 if that is not known. */
  private final int[] known;

  /** The rows whose distance is known, in the order in which they were found. */
  private int[] found = new int[16];

  private int foundCount;

  /** Every row within this many edits has been found. */
  private int settled;

  /** The fewest edits for which a round has been too costly. */
  private int tooMany;

  private boolean ordered;
  private int offered;

  /** The next row to be measured in full, or -1 while rounds go on. */
  private int scanned;

  // Scratch space of a round.
  private long[] pieces = {};
  private int[] firstEntries = {};
  private long[] hits = {};
  private int[] rows = {};
  private int[] best = {};

  SeedCandidates(SeedTable<T> table) {
    this.table = table;
    symbols = table.infixes().symbols();
    reader = table.infixes().newReader();
    known = new int[symbols.size()];
  }

  @Override
  public Scorer<T> scorer() {
    return new Scorer<>() {
      @Override
      public void bind(T query) {
        reader.bind(query);
        while (foundCount > 0) {
          known[found[--foundCount]] = 0;
        }
        settled = -1;
        tooMany = reader.queryLength();
      }

      @Override
      public double distance(int row, double limit) {
        return isSettled(row, limit) ? boundOf(row) : reader.distance(row, limit);
      }

      @Override
      public void distances(int[] batch, int count, double limit, double[] out) {
        int done = 0;
        for (; done < count && isSettled(batch[done], limit); done++) {
          out[done] = boundOf(batch[done]);
        }
        if (done < count) {
          reader.distances(batch, count, limit, out);
        }
      }

      @Override
      public int width() {
        return reader.width();
      }

      @Override
      public T get(int row) {
        return reader.get(row);
      }
    };
  }

  /** Returns whether rounds can tell the row's distance, or that it is above the limit. */
  private boolean isSettled(int row, double limit) {
    while (known[row] == 0 && settled < (int) limit) {
      if (scanned >= 0 || !nextRound(limit)) {
        return false;
      }
    }
    return true;
  }

  private int boundOf(int row) {
    return known[row] > 0 ? known[row] - 1 : settled + 1;
  }

  @Override
  public void start(T query, int wanted) {
    ordered = wanted > 0;
    offered = 0;
    scanned = -1;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    if (offered == foundCount && scanned < 0 && settled < (int) cutoff && !nextRound(cutoff)) {
      scanned = 0;
    }
    for (; offered < foundCount; offered++) {
      batch.add(found[offered], boundOf(found[offered]));
    }
    if (batch.size() > 0 || settled >= (int) cutoff) {
      return batch.size() > 0;
    }
    for (; scanned >= 0 && scanned < known.length && batch.size() < BATCH; scanned++) {
      if (known[scanned] == 0) {
        batch.add(scanned, settled + 1);
      }
    }
    return scanned < 0 || batch.size() > 0;
  }

  @Override
  public double remainingBound() {
    return offered < foundCount ? 0 : settled + 1;
  }

  /** Runs a round toward the limit, or returns false if none is worth its cost. */
  private boolean nextRound(double limit) {
    int edits = (int) Math.min(limit, ordered ? Math.max(FIRST_EDITS, 2 * settled + 1) : limit);
    for (edits = Math.min(edits, tooMany - 1); edits > settled; edits = (settled + edits) / 2) {
      int count = findHits(edits);
      if (count >= 0) {
        measureWindows(count, edits);
        settled = edits;
        return true;
      }
      tooMany = edits;
      if (!ordered || edits == 0) {
        break;
      }
    }
    return false;
  }

  /**
   * Lists where the query would start for each hit, above the hit's piece. Returns their number, or
   * -1 if they are too many.
   */
  private int findHits(int edits) {
    int length = reader.queryLength();
    int letters = Math.min(table.length(), length / (edits + 1));
    int count = length / letters;
    if (pieces.length < count) {
      pieces = new long[count];
      firstEntries = new int[count];
    }
    for (int piece = 0; piece < count; piece++) {
      int seed = 0;
      for (int i = 0; i < letters; i++) {
        seed = seed << table.bits() | table.codes()[reader.querySymbol(piece * letters + i)];
      }
      firstEntries[piece] = table.start(seed, letters);
      long entries = (long) table.start(seed + 1, letters) - firstEntries[piece];
      pieces[piece] = entries << Integer.SIZE | piece;
    }
    Arrays.sort(pieces, 0, count);
    long total = 0;
    for (int i = 0; i <= edits; i++) {
      total += pieces[i] >>> Integer.SIZE;
    }
    double window = FilterCosts.SEED_HIT + DistanceCosts.INFIX.of(length + 2.0 * edits);
    if (total * window > DistanceCosts.INFIX.of(symbols.meanLength()) * symbols.size() / 2) {
      return -1;
    } else if (hits.length < total) {
      hits = new long[(int) total];
      rows = new int[hits.length];
      best = new int[hits.length];
    }
    int listed = 0;
    for (int i = 0; i <= edits; i++) {
      int piece = (int) pieces[i];
      int offset = piece * letters;
      int end = firstEntries[piece] + (int) (pieces[i] >>> Integer.SIZE);
      for (int entry = firstEntries[piece]; entry < end; entry++) {
        hits[listed++] = (long) (table.position(entry) - offset) << Integer.SIZE | offset;
      }
    }
    Arrays.sort(hits, 0, listed);
    return listed;
  }

  /** Measures a window around each hit, or one around those that overlap, and notes near rows. */
  private void measureWindows(int count, int edits) {
    int places = 0;
    int row = 0;
    long rowStart = 0;
    long rowEnd = 0;
    long from = 0;
    long to = 0;
    for (int i = 0; i < count; i++) {
      long start = hits[i] >> Integer.SIZE;
      long position = start + (int) hits[i];
      if (position < rowStart || position >= rowEnd) {
        row = rowAt(position);
        rowStart = symbols.start(row);
        rowEnd = rowStart + symbols.length(row);
      }
      if (known[row] > 0) {
        continue;
      }
      boolean sameRow = places > 0 && rows[places - 1] == row;
      if (!sameRow || start - edits > to) {
        addWindow(from, to, places - 1);
        from = Math.max(rowStart, start - edits);
      }
      to = Math.min(rowEnd, start + reader.queryLength() + edits);
      if (!sameRow) {
        rows[places] = row;
        best[places++] = edits + 1;
      }
    }
    addWindow(from, to, places - 1);
    reader.flush(best);
    for (int place = 0; place < places; place++) {
      if (best[place] <= edits) {
        note(rows[place], best[place]);
      }
    }
  }

  private void addWindow(long from, long to, int place) {
    if (from < to) {
      reader.add(from, (int) (to - from), place);
    }
  }

  /** Hits near the border of two rows may alternate, so a row can be noted twice. */
  private void note(int row, int distance) {
    if (known[row] == 0) {
      if (foundCount == found.length) {
        found = Arrays.copyOf(found, 2 * foundCount);
      }
      found[foundCount++] = row;
    }
    known[row] = known[row] == 0 ? distance + 1 : Math.min(known[row], distance + 1);
  }

  private int rowAt(long position) {
    int low = 0;
    for (int high = symbols.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (symbols.start(middle) <= position) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
