/** The edit distance between ordered trees with labels. */
@NullMarked
package io.sextant.internal.metric.tree;

import org.jspecify.annotations.NullMarked;
