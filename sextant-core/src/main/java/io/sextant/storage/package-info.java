/** What can be wrong with the files of a saved index. */
@NullMarked
package io.sextant.storage;

import org.jspecify.annotations.NullMarked;
