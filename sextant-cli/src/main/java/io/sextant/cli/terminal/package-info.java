/** Standard streams, progress, signals and error messages. */
@NullMarked
package io.sextant.cli.terminal;

import org.jspecify.annotations.NullMarked;
