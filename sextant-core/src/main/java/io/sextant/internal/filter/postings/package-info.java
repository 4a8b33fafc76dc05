/** The inverted index over sparse vectors. */
@NullMarked
package io.sextant.internal.filter.postings;

import org.jspecify.annotations.NullMarked;
