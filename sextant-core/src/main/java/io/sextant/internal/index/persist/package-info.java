/** Saves an index to a folder, and opens it again. */
@NullMarked
package io.sextant.internal.index.persist;

import org.jspecify.annotations.NullMarked;
