package io.sextant.server;

import io.sextant.table.spec.UsageException;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Server} listens, and what it allows.
 *
 * @param host an address or a name. Any but the loopback one needs a token.
 * @param port 0 takes a free one
 * @param writable whether records can be added and removed; otherwise it follows the folder
 * @param token what requests must bear, or null
 */
public record ServerOptions(
    String host, int port, boolean writable, @Nullable String token, Limits limits) {

  /** Refuses a port that does not exist, and a token that no header can carry. */
  public ServerOptions {
    UsageException.check(port >= 0 && port <= 0xffff, "the port must be from 0 to 65535");
    UsageException.check(
        token == null || token.matches("[!-~]{1,1024}"),
        "the token must be one word of up to 1,024 ASCII letters, digits and signs");
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return host + ":" + port + (writable ? ", writable, " : ", ") + limits;
  }
}
