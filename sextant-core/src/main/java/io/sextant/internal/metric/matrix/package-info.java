/** Objects that are known only by their rows of a distance matrix. */
@NullMarked
package io.sextant.internal.metric.matrix;

import org.jspecify.annotations.NullMarked;
