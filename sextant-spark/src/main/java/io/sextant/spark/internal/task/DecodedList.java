package io.sextant.spark.internal.task;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.storage.CompactList;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.measure.PortableMetric;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects of some copies, each decoded when asked for, so that they never all live at once. */
final class DecodedList<T> extends CompactList<T> {
  private final PortableMetric<T> measure;
  private final List<ItemCopy> copies;

  private DecodedList(PortableMetric<T> measure, List<ItemCopy> copies) {
    this.measure = measure;
    this.copies = copies;
  }

  /** Returns the objects to index, set to be merged where their bytes are equal. */
  static <T> JoinInput<T> source(PortableMetric<T> measure, List<ItemCopy> copies) {
    IndexBuilder<T> builder = Index.builder(measure.metric());
    if (measure.metric() instanceof BuiltIn<T> builtIn && builtIn.mergesUnasked()) {
      return builder.joinInput(new DecodedList<>(measure, copies));
    }
    Map<ByteBuffer, T> distinct = new HashMap<>();
    List<T> objects =
        copies.stream()
            .map(copy ->
                distinct.computeIfAbsent(
                    ByteBuffer.wrap(copy.item().object()),
                    _ -> measure.decode(copy.item().object())))
            .toList();
    // An index merges by equals, which is safe only if that tells all these objects apart.
    boolean merge =
        distinct.size() < objects.size()
            && distinct.values().stream().map(ByEquals::new).distinct().count() == distinct.size();
    return (merge ? builder.mergeEqual() : builder).joinInput(objects);
  }

  @Override
  public T get(int index) {
    return measure.decode(copies.get(index).item().object());
  }

  @Override
  public int size() {
    return copies.size();
  }

  private record ByEquals(Object object) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ByEquals that && Objects.deepEquals(object, that.object);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new Object[] {object});
    }
  }
}
