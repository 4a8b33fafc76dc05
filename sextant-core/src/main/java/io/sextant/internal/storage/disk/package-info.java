/** Creates, replaces and syncs files safely. */
@NullMarked
package io.sextant.internal.storage.disk;

import org.jspecify.annotations.NullMarked;
