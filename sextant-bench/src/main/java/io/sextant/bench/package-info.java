/** The benchmark command. */
@NullMarked
package io.sextant.bench;

import org.jspecify.annotations.NullMarked;
