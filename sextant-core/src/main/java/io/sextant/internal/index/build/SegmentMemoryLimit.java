package io.sextant.internal.index.build;

import io.sextant.Entry;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.SparseVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits the size of a segment by the memory that building it takes: for each object the object
 * itself, its packed copies, and the filter's scratch space. All sizes are rough.
 *
 * @param codec tells the size of a user's own object
 */
public record SegmentMemoryLimit<T>(long bytes, @Nullable Codec<T> codec) {
  /** The hash table of keys has two slots for each object, in one array. */
  private static final int MOST_OBJECTS = 1_000_000_000;

  private static final int SCRATCH = 64;
  private static final int HEADER = 32;

  public static <T> SegmentMemoryLimit<T> unlimited() {
    return new SegmentMemoryLimit<>(Long.MAX_VALUE, null);
  }

  boolean holds(long objects, long footprint) {
    return objects <= MOST_OBJECTS && footprint <= bytes;
  }

  /** Returns whether a segment is too large to wait in memory for the commit. */
  public boolean needsFlush(LiveSegment<T> live) {
    return footprint(live) > bytes / 8;
  }

  long footprint(LiveSegment<T> live) {
    return bytes == Long.MAX_VALUE
        ? 0
        : live.live() * live.segmentIds().meanFootprint(this::ofItem);
  }

  long footprint(Entry<T> entry) {
    if (bytes == Long.MAX_VALUE) {
      return 0;
    }
    String key = entry.key();
    return ofItem(entry.item()) + size(entry.cells()) + (key == null ? 0 : 2 * size(key));
  }

  private long ofItem(T item) {
    return SCRATCH + 2 * (codec == null ? size(item) : HEADER + codec.encoder().apply(item).length);
  }

  private static long size(Object item) {
    long contents = 0;
    if (item instanceof String text) {
      contents = 2L * text.length();
    } else if (item instanceof List<?> fields) {
      for (Object field : fields) {
        contents += size(field);
      }
    } else if (item instanceof byte[] numbers) {
      contents = numbers.length;
    } else if (item instanceof float[] numbers) {
      contents = (long) Float.BYTES * numbers.length;
    } else if (item instanceof double[] numbers) {
      contents = (long) Double.BYTES * numbers.length;
    } else if (item instanceof Bits bits) {
      contents = (long) Long.BYTES * bits.words();
    } else if (item instanceof SparseVector vector) {
      contents = (long) (Integer.BYTES + Double.BYTES) * vector.size();
    } else if (item instanceof DistanceRow row) {
      contents = size(row.distances());
    }
    return HEADER + contents;
  }
}
