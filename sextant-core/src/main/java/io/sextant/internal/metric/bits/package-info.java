/** Metrics on bit strings: hashes and fingerprints. */
@NullMarked
package io.sextant.internal.metric.bits;

import org.jspecify.annotations.NullMarked;
