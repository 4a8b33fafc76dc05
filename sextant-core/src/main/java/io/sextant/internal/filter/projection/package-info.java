/** The filters that compare codes of points: a cascade along principal axes, and blocks. */
@NullMarked
package io.sextant.internal.filter.projection;

import org.jspecify.annotations.NullMarked;
