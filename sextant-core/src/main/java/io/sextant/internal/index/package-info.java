/** Searches and changes an index, through the packages below this one. */
@NullMarked
package io.sextant.internal.index;

import org.jspecify.annotations.NullMarked;
