/** Edits from a query to a part of a text: any run of it, or any prefix. */
@NullMarked
package io.sextant.internal.metric.infix;

import org.jspecify.annotations.NullMarked;
