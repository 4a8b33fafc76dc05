/** Excel workbooks. */
@NullMarked
package io.sextant.io.internal.format.xlsx;

import org.jspecify.annotations.NullMarked;
