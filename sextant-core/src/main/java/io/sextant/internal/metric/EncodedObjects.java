package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.LazyList;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saves objects that no store packs, as the bytes of their codec. */
public final class EncodedObjects {
  private EncodedObjects() {}

  public static <T> void save(List<? extends T> objects, @Nullable Codec<T> codec, Saver out) {
    Function<T, byte[]> encoder = Objects.requireNonNull(codec).encoder();
    List<byte[]> encoded = objects.stream().map(encoder).toList();
    int[] lengths = encoded.stream().mapToInt(bytes -> bytes.length).toArray();
    Numbers values = Numbers.allocate(Arrays.stream(lengths).asLongStream().sum(), 0xFF);
    Sequences rows = Sequences.of(lengths, values, Workers.ofThisThread());
    for (int row = 0; row < lengths.length; row++) {
      values.column().write(rows.start(row), encoded.get(row), 0, lengths[row]);
    }
    out.writeSequences(rows);
  }

  /** Returns the saved objects, each decoded when it is first asked for. */
  public static <T> List<T> open(Loader in, @Nullable Codec<T> codec) {
    Function<byte[], T> decoder = Objects.requireNonNull(codec).decoder();
    Sequences rows = in.readSequences();
    Column column = rows.values().column();
    return new LazyList<>(
        rows.size(),
        row -> {
          int length = rows.length(row);
          in.require(
              length >= 0 && length <= column.bytes(), "an object is longer than its column");
          byte[] bytes = new byte[length];
          column.read(rows.start(row), bytes, length);
          return decoder.apply(bytes);
        });
  }
}
