/** Compiles and loads a metric from the user's own Java file. */
@NullMarked
package io.sextant.cli.plugin;

import org.jspecify.annotations.NullMarked;
