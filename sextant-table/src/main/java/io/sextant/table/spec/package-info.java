/**
 * The settings of a job, which every front end shares. Start at {@link io.sextant.table.spec.Spec}.
 */
@NullMarked
package io.sextant.table.spec;

import org.jspecify.annotations.NullMarked;
