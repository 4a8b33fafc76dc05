/** Filters by the distance between the coordinates that a contractive embedding gives. */
@NullMarked
package io.sextant.internal.filter.embedding;

import org.jspecify.annotations.NullMarked;
