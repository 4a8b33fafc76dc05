/** Turns options into the table layer's settings, and runs a command with its output files. */
@NullMarked
package io.sextant.cli.option;

import org.jspecify.annotations.NullMarked;
