/** Opens, decompresses and decodes the bytes of an input. */
@NullMarked
package io.sextant.io.internal.stream;

import org.jspecify.annotations.NullMarked;
