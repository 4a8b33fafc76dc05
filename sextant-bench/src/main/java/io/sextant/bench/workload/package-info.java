/** The comparisons of Sextant with its peers, by kind of data. */
@NullMarked
package io.sextant.bench.workload;

import org.jspecify.annotations.NullMarked;
