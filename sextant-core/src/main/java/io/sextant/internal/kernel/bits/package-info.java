/** Kernels that count bits in bit strings, bitmaps and sketches. */
@NullMarked
package io.sextant.internal.kernel.bits;

import org.jspecify.annotations.NullMarked;
