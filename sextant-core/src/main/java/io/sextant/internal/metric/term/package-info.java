/** The view of objects as sparse vectors, which a store offers to the inverted index. */
@NullMarked
package io.sextant.internal.metric.term;

import org.jspecify.annotations.NullMarked;
