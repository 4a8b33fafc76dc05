package io.sextant.internal.index;

import io.sextant.Entry;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DistanceRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory that building a segment takes for an object: the object itself, its packed
 * copies, and the filter's scratch space.
 *
 * @param codec tells the size of a user's own object; null under a built-in metric
 */
record Footprint<T>(@Nullable Codec<T> codec) {
  private static final int SCRATCH = 64;
  private static final int HEADER = 32;

  long of(T item) {
    return SCRATCH + 2 * (codec == null ? size(item) : HEADER + codec.encoder().apply(item).length);
  }

  long of(Entry<T> entry) {
    String key = entry.key();
    return of(entry.item()) + size(entry.cells()) + (key == null ? 0 : size(key));
  }

  private static long size(Object item) {
    return HEADER
        + switch (item) {
          case String text -> 2L * text.length();
          case byte[] numbers -> (long) numbers.length;
          case float[] numbers -> (long) Float.BYTES * numbers.length;
          case double[] numbers -> (long) Double.BYTES * numbers.length;
          case Bits bits -> (long) Long.BYTES * bits.words();
          case DistanceRow row -> size(row.distances());
          case List<?> fields ->
              fields.isEmpty() ? 0 : fields.stream().mapToLong(Footprint::size).sum();
          default -> HEADER;
        };
  }
}
