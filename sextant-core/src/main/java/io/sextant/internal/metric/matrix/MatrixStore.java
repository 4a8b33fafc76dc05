package io.sextant.internal.metric.matrix;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.EncodedObjects;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.DistanceRow;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a distance matrix. A query holds its own distances to them, so a search reads only their
 * places, and decodes a saved row only if it is a hit.
 *
 * @param places each row's position in the matrix plus 1, or 0 if it is outside
 * @param width the number of the matrix's objects
 */
record MatrixStore(List<? extends DistanceRow> rows, Numbers places, int width)
    implements Store<DistanceRow> {
  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public DistanceRow get(int row) {
    return rows.get(row);
  }

  @Override
  public Scorer<DistanceRow> newScorer() {
    return new Scorer<>() {
      private DistanceRow query = DistanceRow.outside();

      @Override
      public void bind(DistanceRow object) {
        if (size() > 0) {
          object.checkLength(width);
        }
        query = object;
      }

      @Override
      public double distance(int row, double limit) {
        int place = (int) places.get(row);
        // Adding 0 turns -0 into 0, as distanceTo does.
        return place == 0 ? query.distanceTo(rows.get(row)) : query.distances()[place - 1] + 0.0;
      }

      @Override
      public DistanceRow get(int row) {
        return rows.get(row);
      }
    };
  }

  @Override
  public Store<DistanceRow> select(int[] selected, Workers workers) {
    return new Precomputed().pack(Arrays.stream(selected).mapToObj(this::get).toList(), workers);
  }

  @Override
  public long hash(int row) {
    return System.identityHashCode(rows.get(row));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean same(int row, int other) {
    return rows.get(row) == rows.get(other);
  }

  @Override
  public long bytes() {
    return (long) size() * Integer.BYTES + places.bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.PRECOMPUTED);
  }

  @Override
  public void save(Saver out, @Nullable Codec<DistanceRow> codec) {
    EncodedObjects.save(rows, codec, out);
    out.writeNumbers(places);
    out.writeInt(width);
  }
}
