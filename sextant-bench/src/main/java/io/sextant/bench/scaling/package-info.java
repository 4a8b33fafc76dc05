/** How the time of whole operations grows with the rows, on plain and on skewed data. */
@NullMarked
package io.sextant.bench.scaling;

import org.jspecify.annotations.NullMarked;
