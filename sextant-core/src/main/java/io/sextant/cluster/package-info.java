/** Groups of near objects, and one object for each group. */
@NullMarked
package io.sextant.cluster;

import org.jspecify.annotations.NullMarked;
