/** Whole processes, timed from file to file. */
@NullMarked
package io.sextant.bench.job;

import org.jspecify.annotations.NullMarked;
