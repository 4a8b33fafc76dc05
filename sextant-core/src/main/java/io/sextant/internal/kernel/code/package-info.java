/** Kernels over the short codes that filters keep in place of objects. */
@NullMarked
package io.sextant.internal.kernel.code;

import org.jspecify.annotations.NullMarked;
