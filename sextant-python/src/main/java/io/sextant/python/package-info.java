/** What the Python package calls: it moves whole buffers to the table layer and back. */
@NullMarked
package io.sextant.python;

import org.jspecify.annotations.NullMarked;
