/**
 * The {@code sextant} command. Each group of options is a mixin that commands share. What is public
 * here serves the Spark module, and is no API.
 */
@NullMarked
package io.sextant.cli;

import org.jspecify.annotations.NullMarked;
