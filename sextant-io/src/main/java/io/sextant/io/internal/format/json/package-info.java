/** JSON Lines. */
@NullMarked
package io.sextant.io.internal.format.json;

import org.jspecify.annotations.NullMarked;
