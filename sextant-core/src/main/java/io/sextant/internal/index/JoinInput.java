package io.sextant.internal.index;

import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.storage.CompactList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Objects to join or cluster, whether or not they have an index yet.
 *
 * @param objects in the order of their ids; any thread may read them. Joins and clusters know an
 *     object by its position here, and turn that into its id as they hand it out.
 * @param built gives each run an engine of its own over just these objects, if they have an index
 */
public record JoinInput<T>(
    List<T> objects, Ids ids, IndexConfig<T> config, @Nullable Supplier<Engine<T>> built) {
  /** Returns the allowed objects, or all for null. A join then indexes just those. */
  public JoinInput<T> among(@Nullable AllowedIds allowed) {
    if (allowed == null) {
      return this;
    }
    int[] places =
        Arrays.stream(allowed.placesIn(ids)).filter(at -> allowed.test(ids.get(at))).toArray();
    if (places.length == ids.size()) {
      return this;
    }
    List<T> some =
        new CompactList<>() {
          @Override
          public T get(int position) {
            return objects.get(places[position]);
          }

          @Override
          public int size() {
            return places.length;
          }
        };
    Ids own = Ids.of(Arrays.stream(places).mapToLong(ids::get).toArray());
    return new JoinInput<>(some, own, config, null);
  }
}
