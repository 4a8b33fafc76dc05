/** The records that every format gives, and the options by which it reads them. */
@NullMarked
package io.sextant.io.internal.record;

import org.jspecify.annotations.NullMarked;
