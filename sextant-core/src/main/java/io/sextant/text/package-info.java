/** What can be done to text before it is compared. */
@NullMarked
package io.sextant.text;

import org.jspecify.annotations.NullMarked;
