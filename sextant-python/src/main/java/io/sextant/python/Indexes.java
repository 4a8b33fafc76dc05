package io.sextant.python;

import io.sextant.io.IndexSettings;
import io.sextant.metric.DataType;
import io.sextant.table.TableIndex;
import io.sextant.table.internal.SavedSpec;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What Python's {@code Index} needs beside {@link TableIndex}. */
public final class Indexes {
  /** Less than this is not worth a collection. */
  private static final long LEAST_COLLECTED = 16 << 20;

  /** The bytes of the indexes that were closed since the last collection that they set off. */
  private static final AtomicLong CLOSED = new AtomicLong();

  /**
   * What tells one query from many.
   *
   * @param holdsNumbers whether an object is one number: a vector of that length, or a hash
   */
  public record Shape(boolean holdsText, boolean holdsNumbers) {}

  private Indexes() {}

  /** Describes the present objects. */
  public static Shape shapeOf(TableIndex index) {
    IndexSettings settings = index.info().settings();
    boolean hashes =
        new SavedSpec("", settings.notes()).spec().get(Setting.AS).orElse(null)
            == BitEncoding.INTEGER;
    boolean whole = settings.notes().getOrDefault("fragments", "0").equals("0");
    boolean text =
        settings.type() == DataType.TEXT
            || settings.type() == DataType.SEQUENCE
            || settings.type() == DataType.BITS;
    return new Shape(text && whole, index.dimensions() == 1 || hashes);
  }

  /** Returns a handle that reports to {@code call} and stops with it. */
  public static TableIndex during(Call call, TableIndex index) {
    return index.using(call.execution()).notingTo(call::note);
  }

  /** Takes Python's list of texts. */
  public static List<String> listOf(String[] texts) {
    return List.of(texts);
  }

  /**
   * Closes an index and frees its memory. That lies outside the heap and goes only with a
   * collection, which an idle JVM never starts. A collection takes time in proportion to the heap,
   * so it waits until there is a like amount to gain.
   */
  public static void release(TableIndex index) throws IOException {
    long bytes = index.info().info().bytes();
    index.close();
    Runtime runtime = Runtime.getRuntime();
    long heap = runtime.totalMemory() - runtime.freeMemory();
    if (CLOSED.addAndGet(bytes) >= Math.max(LEAST_COLLECTED, heap / 8)) {
      CLOSED.set(0);
      System.gc();
    }
  }
}
