/** The contract of an input format; each package below holds one family of formats. */
@NullMarked
package io.sextant.io.internal.format;

import org.jspecify.annotations.NullMarked;
