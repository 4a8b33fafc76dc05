package io.sextant.internal.index;

import java.util.function.IntPredicate;

/**
 * What a merge takes from one segment.
 *
 * @param isLive tests the segment's own ids, which count from 0
 */
record LiveObjects<T>(Segment<T> segment, IntPredicate isLive) {}
