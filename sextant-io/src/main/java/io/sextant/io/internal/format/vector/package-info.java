/** Binary arrays of vectors. */
@NullMarked
package io.sextant.io.internal.format.vector;

import org.jspecify.annotations.NullMarked;
