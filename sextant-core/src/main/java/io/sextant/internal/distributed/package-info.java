/** All that a join across machines needs of the engine. Only the Spark module uses it. */
@NullMarked
package io.sextant.internal.distributed;

import org.jspecify.annotations.NullMarked;
