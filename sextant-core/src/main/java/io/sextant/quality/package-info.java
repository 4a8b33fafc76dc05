/** Profiles of data under a distance, and measures of how well pivots or an embedding serve it. */
@NullMarked
package io.sextant.quality;

import org.jspecify.annotations.NullMarked;
