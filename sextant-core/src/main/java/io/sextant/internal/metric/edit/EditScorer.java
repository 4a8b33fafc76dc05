package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.EditKernels;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts edits to packed texts: many short ones to a vector, and long ones in a band. */
public final class EditScorer implements Scorer<String> {
  /** With fewer rows than this, loading the Vector API would take longer than the whole job. */
  public static final int FEWEST_FOR_LANES = 64;

  private final EditRule rule;
  private final Texts texts;
  private final Sequences symbols;
  private final @Nullable EditDiagonals diagonals;
  private final Symbols query = new Symbols();
  private final Symbols buffer = new Symbols();

  /** The texts of a call that need the band: each one's length, above its place in the call. */
  private final long[] longTexts = new long[MAX_WIDTH];

  private final long[] starts = new long[MAX_WIDTH];

  // Most queries need only one way to measure, so each is made and bound at its first use.
  private @Nullable EditLanes lanes;
  private @Nullable EditBand band;
  private boolean diagonalsBound;
  private boolean lanesBound;
  private boolean bandBound;

  EditScorer(EditRule rule, Texts texts) {
    this.rule = rule;
    this.texts = texts;
    symbols = texts.symbols();
    boolean plain = rule == EditRule.LEVENSHTEIN && symbols.values().width() == 1;
    diagonals = plain ? new EditDiagonals(symbols.values().column()) : null;
  }

  @Override
  public void bind(String text) {
    texts.encode(text, query);
    diagonalsBound = false;
    lanesBound = false;
    bandBound = false;
  }

  /** Returns the diagonals, if they are the quickest way under this limit. */
  private @Nullable EditDiagonals diagonals(int edits) {
    if (diagonals == null || !EditDiagonals.serves(edits, query.length)) {
      return null;
    }
    if (!diagonalsBound) {
      diagonals.bind(query);
      diagonalsBound = true;
    }
    return diagonals;
  }

  /** Returns the lanes, if they can take the query. */
  private @Nullable EditLanes lanes() {
    if (width() == 1 || query.length > EditPattern.LONGEST) {
      return null;
    }
    if (lanes == null) {
      lanes = new EditLanes(texts);
    }
    if (!lanesBound) {
      lanes.bind(query);
      lanesBound = true;
    }
    return lanes;
  }

  int queryLength() {
    return query.length;
  }

  private EditBand band() {
    if (band == null) {
      band = new EditBand(rule, StripMasks.ofLetters(width(), texts.alphabet().size()));
    }
    if (!bandBound) {
      band.bind(query);
      bandBound = true;
    }
    return band;
  }

  @Override
  public double distance(int row, double limit) {
    EditDiagonals few = diagonals((int) limit);
    if (few != null) {
      return few.distance(symbols.start(row), symbols.length(row), (int) limit);
    }
    int lengthGap = Math.abs(symbols.length(row) - query.length);
    return lengthGap > limit ? lengthGap : band().distance(buffer.load(symbols, row), (int) limit);
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }

  @Override
  public int width() {
    return symbols.size() < FEWEST_FOR_LANES ? 1 : EditKernels.TEXTS;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    int edits = (int) limit;
    int queryLength = query.length;
    EditDiagonals few = diagonals(edits);
    if (few != null) {
      // A short loop goes first, so that the cache misses overlap.
      for (int i = 0; i < count; i++) {
        starts[i] = symbols.start(rows[i]);
        out[i] = symbols.values().column().touch(starts[i]);
      }
      for (int i = 0; i < count; i++) {
        out[i] = few.distance(starts[i], symbols.length(rows[i]), edits);
      }
      return;
    }
    EditLanes shortTexts = lanes();
    int longCount = 0;
    for (int i = 0; i < count; i++) {
      int length = symbols.length(rows[i]);
      int lengthGap = Math.abs(length - queryLength);
      if (lengthGap > edits || length == 0) {
        out[i] = lengthGap;
      } else if (shortTexts == null || length > EditLanes.LONGEST_TEXT) {
        longTexts[longCount++] = (long) length << Integer.SIZE | i;
      } else {
        shortTexts.add(symbols.start(rows[i]), length, i);
      }
    }
    if (shortTexts != null) {
      shortTexts.flush(rule, out);
    }
    if (longCount > 0) {
      measureLong(rows, longCount, edits, out);
    }
  }

  private void measureLong(int[] rows, int count, int edits, double[] out) {
    // Lanes share their columns, and texts of similar length have similar bands.
    Arrays.sort(longTexts, 0, count);
    EditBand band = band();
    for (int i = 0; i < count; i++) {
      int place = (int) longTexts[i];
      int length = (int) (longTexts[i] >>> Integer.SIZE);
      if (band.add(symbols.start(rows[place]), length, edits, place) || i == count - 1) {
        band.flush(symbols.values(), out);
      }
    }
  }
}
