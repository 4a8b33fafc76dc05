/** What all kernels share: the choice between SIMD and plain loops, and the vector width. */
@NullMarked
package io.sextant.internal.kernel;

import org.jspecify.annotations.NullMarked;
