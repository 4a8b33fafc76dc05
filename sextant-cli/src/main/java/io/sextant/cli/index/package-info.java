/** The commands for saved indexes. */
@NullMarked
package io.sextant.cli.index;

import org.jspecify.annotations.NullMarked;
