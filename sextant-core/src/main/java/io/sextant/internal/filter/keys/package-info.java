/**
 * The key filter: a hash table that finds the rows within a small radius, whatever their number.
 */
@NullMarked
package io.sextant.internal.filter.keys;

import org.jspecify.annotations.NullMarked;
