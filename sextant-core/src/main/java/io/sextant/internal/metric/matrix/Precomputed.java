package io.sextant.internal.metric.matrix;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.EncodedObjects;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries of a distance matrix, as they are. */
public record Precomputed() implements BuiltIn<DistanceRow> {
  @Override
  public double distance(DistanceRow a, DistanceRow b) {
    return a.distanceTo(b);
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.THREAD_SAFE);
  }

  @Override
  public Store<DistanceRow> pack(List<? extends DistanceRow> items, Workers workers) {
    int width = items.isEmpty() ? 0 : items.getFirst().distances().length;
    int[] places = new int[items.size()];
    for (int row = 0; row < places.length; row++) {
      try {
        items.get(row).checkLength(width);
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
      places[row] = items.get(row).position() + 1;
    }
    return new MatrixStore(items, Numbers.of(places), width);
  }

  @Override
  public Store<DistanceRow> open(Loader in, @Nullable Codec<DistanceRow> codec) {
    return new MatrixStore(EncodedObjects.open(in, codec), in.readNumbers(), in.readInt());
  }

  @Override
  public Identity identity() {
    return Identity.named("precomputed", DataType.DISTANCES);
  }
}
