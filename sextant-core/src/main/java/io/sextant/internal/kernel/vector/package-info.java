/** Kernels for distances between vectors, their bounds, and matrix products. */
@NullMarked
package io.sextant.internal.kernel.vector;

import org.jspecify.annotations.NullMarked;
