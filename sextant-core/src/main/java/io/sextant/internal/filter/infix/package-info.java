/** Filters for a query that is compared with a part of each row: a trie, and a table of seeds. */
@NullMarked
package io.sextant.internal.filter.infix;

import org.jspecify.annotations.NullMarked;
