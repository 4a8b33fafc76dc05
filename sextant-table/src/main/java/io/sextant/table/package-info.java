/**
 * Searches, joins, clusters and embeds the rows of tables. Start at {@link
 * io.sextant.table.Sextant}.
 */
@NullMarked
package io.sextant.table;

import org.jspecify.annotations.NullMarked;
