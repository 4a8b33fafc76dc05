package io.sextant.internal.index;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Objects to join or cluster, whether or not they have an index yet.
 *
 * @param objects by id; any thread may read them
 * @param built the index over all of them, if there is one
 */
public record Source<T>(List<T> objects, Recipe<T> recipe, @Nullable Engine<T> built) {
  public static <T> Source<T> of(Index<T> index) {
    return Internals.get().source(index);
  }

  public static <T> Source<T> of(Collection<? extends T> items, IndexBuilder<T> builder) {
    return new Source<>(Engine.copy(items, "item"), Internals.get().recipe(builder), null);
  }
}
