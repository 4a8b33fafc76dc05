/** The commands that find neighbours and groups. */
@NullMarked
package io.sextant.cli.search;

import org.jspecify.annotations.NullMarked;
