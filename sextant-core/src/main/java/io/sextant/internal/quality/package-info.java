/** The steps of a {@link io.sextant.quality.Profile}. Start at {@code Survey}. */
@NullMarked
package io.sextant.internal.quality;

import org.jspecify.annotations.NullMarked;
