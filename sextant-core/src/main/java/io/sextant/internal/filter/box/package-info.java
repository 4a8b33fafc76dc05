/** Trees of bounding boxes over short codes, and the order of rows that makes them small. */
@NullMarked
package io.sextant.internal.filter.box;

import org.jspecify.annotations.NullMarked;
