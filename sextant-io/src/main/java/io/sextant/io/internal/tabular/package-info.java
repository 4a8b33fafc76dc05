/** Finds the header and the columns of any table, and makes records of its rows. */
@NullMarked
package io.sextant.io.internal.tabular;

import org.jspecify.annotations.NullMarked;
