package io.sextant.internal.index;

import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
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
    List<T> objects, Ids ids, IndexConfig<T> config, @Nullable Supplier<Engine<T>> built) {}
