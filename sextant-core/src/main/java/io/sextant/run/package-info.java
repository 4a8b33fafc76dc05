/** Threads, progress, and what stops a call early. */
@NullMarked
package io.sextant.run;

import org.jspecify.annotations.NullMarked;
