/** Edit distances at unit cost, and Jaro-Winkler. */
@NullMarked
package io.sextant.internal.metric.edit;

import org.jspecify.annotations.NullMarked;
