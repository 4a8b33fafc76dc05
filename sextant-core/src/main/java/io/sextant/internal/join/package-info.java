/** Distinct objects in groups, their neighbours, and the loops of a join. */
@NullMarked
package io.sextant.internal.join;

import org.jspecify.annotations.NullMarked;
