/** Kernels for edit distances and for comparing letters. */
@NullMarked
package io.sextant.internal.kernel.text;

import org.jspecify.annotations.NullMarked;
