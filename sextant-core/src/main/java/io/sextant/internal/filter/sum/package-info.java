/** The filter for weighted sums, which searches each field through an index of its own. */
@NullMarked
package io.sextant.internal.filter.sum;

import org.jspecify.annotations.NullMarked;
