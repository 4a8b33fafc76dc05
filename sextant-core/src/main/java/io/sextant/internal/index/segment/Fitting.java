package io.sextant.internal.index.segment;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import org.jspecify.annotations.Nullable;

/**
 * Which model a segment's filter has, and how well that suits its rows.
 *
 * @param model tells the models of an index apart; segments with the same number share one
 * @param rows the rows that the model was fitted to
 * @param baseline how the model did on those rows; null while this is their own segment, so that an
 *     index that never grows does not pay for it
 * @param drift how many times more pairs of rows the filter lets pass than of those; at least 1
 */
public record Fitting(int model, int rows, @Nullable Pruning baseline, double drift) {
  /** From this drift on, a new model is worth its cost. */
  public static final double DRIFTED = 2;

  /** Describes a model that has just been fitted to a segment's own rows. */
  public static Fitting fresh(int model, int rows) {
    return new Fitting(model, rows, null, 1);
  }

  public void save(Saver saver) {
    saver.writeInt(model);
    saver.writeInt(rows);
    saver.writeDouble(drift);
    saver.writeBoolean(baseline != null);
    if (baseline != null) {
      saver.writeDouble(baseline.reach());
      saver.writeDouble(baseline.passing());
    }
  }

  public static Fitting open(Loader loader) {
    int model = loader.readInt();
    int rows = loader.readInt();
    double drift = loader.readDouble();
    Pruning baseline =
        loader.readBoolean() ? new Pruning(loader.readDouble(), loader.readDouble()) : null;
    return new Fitting(model, rows, baseline, drift);
  }
}
