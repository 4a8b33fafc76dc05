/** The data files, and the generated data and queries. */
@NullMarked
package io.sextant.bench.data;

import org.jspecify.annotations.NullMarked;
