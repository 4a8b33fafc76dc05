/** The contract of an input format. Each package below holds one family of file formats. */
@NullMarked
package io.sextant.io.internal.format;

import org.jspecify.annotations.NullMarked;
