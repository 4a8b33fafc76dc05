/** Turns a specification into readers, a metric and index builders, here and for Spark. */
@NullMarked
package io.sextant.table.internal;

import org.jspecify.annotations.NullMarked;
