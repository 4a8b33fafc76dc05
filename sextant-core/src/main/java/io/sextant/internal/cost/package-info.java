/** The estimates of time by which a plan is chosen. */
@NullMarked
package io.sextant.internal.cost;

import org.jspecify.annotations.NullMarked;
