/** The commands that give objects coordinates. */
@NullMarked
package io.sextant.cli.embed;

import org.jspecify.annotations.NullMarked;
