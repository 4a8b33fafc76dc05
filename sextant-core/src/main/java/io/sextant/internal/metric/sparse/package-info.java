/** Sparse vectors, and texts as their TF-IDF vectors. */
@NullMarked
package io.sextant.internal.metric.sparse;

import org.jspecify.annotations.NullMarked;
