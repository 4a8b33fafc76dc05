package io.sextant.join;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the keys of one side's objects, for {@link Join#keys} and {@link
 * io.sextant.cluster.Clustering#keys}. Each list has one key for each object, in the order of the
 * ids, and null is a key like any other.
 *
 * @param same the keys that must be equal in a pair, or null if there are none
 * @param different up to five lists of keys, in each of which a pair must differ
 */
public record MatchKeys(@Nullable List<?> same, List<? extends List<?>> different) {}
