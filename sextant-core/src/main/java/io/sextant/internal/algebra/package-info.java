/** Orthonormal bases, eigenvectors and round numbers. */
@NullMarked
package io.sextant.internal.algebra;

import org.jspecify.annotations.NullMarked;
