/** The {@code sextant} command, which translates options for the table layer. It is no API. */
@NullMarked
package io.sextant.cli;

import org.jspecify.annotations.NullMarked;
