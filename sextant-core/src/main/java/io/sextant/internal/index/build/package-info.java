/** Builds and merges segments. */
@NullMarked
package io.sextant.internal.index.build;

import org.jspecify.annotations.NullMarked;
