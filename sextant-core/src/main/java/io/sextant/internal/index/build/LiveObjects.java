package io.sextant.internal.index.build;

import io.sextant.internal.index.segment.Segment;
import java.util.function.IntPredicate;

/**
 * What a merge takes from one segment.
 *
 * @param isLive tests the segment's own ids, which count from 0
 */
record LiveObjects<T>(Segment<T> segment, IntPredicate isLive) {}
