/** The rules that form clusters, over a graph of neighbours whose edges are never all held. */
@NullMarked
package io.sextant.internal.cluster;

import org.jspecify.annotations.NullMarked;
