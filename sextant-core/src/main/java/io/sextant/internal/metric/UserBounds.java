package io.sextant.internal.metric;

import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A user's own lower bound, lowered by what rounding may have added to it. */
final class UserBounds<T> implements Bounds<T> {
  /** The relative error of a bound or a distance. About 1e-4 allows for long sums in float. */
  private static final double ROUNDING = 0x1p-13;

  private static final int SAMPLE = 15;

  private final List<? extends T> items;
  private final ToDoubleBiFunction<T, T> function;
  private final boolean whole;

  /** The store's own bounds. They come first, so the user's function is not called for far rows. */
  private final @Nullable Bounds<T> builtIn;

  UserBounds(
      List<? extends T> items,
      ToDoubleBiFunction<T, T> function,
      boolean whole,
      @Nullable Bounds<T> builtIn) {
    this.builtIn = builtIn;
    this.items = items;
    this.function = function;
    this.whole = whole;
  }

  @Override
  public boolean areFromUser() {
    return true;
  }

  @Override
  public long bytes() {
    return builtIn == null ? 0 : builtIn.bytes();
  }

  @Override
  public Reader<T> newReader() {
    Reader<T> first = builtIn == null ? null : builtIn.newReader();
    return new Reader<>() {
      private @Nullable T query;

      // Where terms cancel, a small bound has as large an error as a usual one.
      private double usual;

      @Override
      public void bind(T query) {
        this.query = query;
        if (first != null) {
          first.bind(query);
        }
        int size = Math.min(SAMPLE, items.size());
        double[] sample =
            IntStream.range(0, size)
                .mapToDouble(i -> given((int) ((long) i * items.size() / size)))
                .filter(bound -> bound > 0 && Double.isFinite(bound))
                .sorted()
                .toArray();
        usual = sample.length == 0 ? 0 : sample[sample.length / 2];
      }

      @Override
      public void read(int firstRow, int count, double cutoff, double[] out) {
        if (first != null) {
          first.read(firstRow, count, cutoff, out);
        }
        for (int i = 0; i < count; i++) {
          double known = first == null ? 0 : out[i];
          if (known <= cutoff || first == null) {
            double bound = Math.max(0, given(firstRow + i) * (1 - ROUNDING) - usual * ROUNDING);
            out[i] = Math.max(known, whole ? Math.ceil(bound) : bound);
          }
        }
      }

      @Override
      public RuntimeException breach(int row, double distance) {
        return Violations.aboveDistance(
            Objects.requireNonNull(query), items.get(row), distance, given(row));
      }

      private double given(int row) {
        double bound = function.applyAsDouble(Objects.requireNonNull(query), items.get(row));
        if (Double.isNaN(bound)) {
          throw Violations.notABound(query, items.get(row));
        }
        return bound;
      }
    };
  }
}
