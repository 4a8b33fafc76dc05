/** Kernels for the dynamic programming tables of sequences, series and trees. */
@NullMarked
package io.sextant.internal.kernel.align;

import org.jspecify.annotations.NullMarked;
