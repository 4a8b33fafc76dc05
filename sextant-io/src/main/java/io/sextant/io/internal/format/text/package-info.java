/** Lines, delimited tables and vectors in text. */
@NullMarked
package io.sextant.io.internal.format.text;

import org.jspecify.annotations.NullMarked;
