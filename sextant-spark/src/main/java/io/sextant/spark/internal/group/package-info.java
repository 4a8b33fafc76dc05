/** Connected components across machines. Start at {@code Components}. */
@NullMarked
package io.sextant.spark.internal.group;

import org.jspecify.annotations.NullMarked;
