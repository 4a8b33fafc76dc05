/** Makes metrics again from the identities that saved files hold. */
@NullMarked
package io.sextant.internal.metric.saved;

import org.jspecify.annotations.NullMarked;
