/** Orthonormal bases, eigenvectors, round numbers and orderings. */
@NullMarked
package io.sextant.internal.algebra;

import org.jspecify.annotations.NullMarked;
