/** Cleans text before it is compared. */
@NullMarked
package io.sextant.internal.text;

import org.jspecify.annotations.NullMarked;
