/** All the close pairs within one collection, or between two. */
@NullMarked
package io.sextant.join;

import org.jspecify.annotations.NullMarked;
