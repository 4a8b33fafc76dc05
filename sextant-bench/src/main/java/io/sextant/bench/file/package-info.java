/** Times the readers and writers beside those of Python. */
@NullMarked
package io.sextant.bench.file;

import org.jspecify.annotations.NullMarked;
