/** Serves a saved index over HTTP. Start at {@link io.sextant.server.Server}. */
@NullMarked
package io.sextant.server;

import org.jspecify.annotations.NullMarked;
