/** Immutable segments, and the snapshots that are made of them. */
@NullMarked
package io.sextant.internal.index.segment;

import org.jspecify.annotations.NullMarked;
