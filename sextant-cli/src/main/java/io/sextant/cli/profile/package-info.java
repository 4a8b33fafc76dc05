/** The command that helps to choose a radius. */
@NullMarked
package io.sextant.cli.profile;

import org.jspecify.annotations.NullMarked;
