package io.sextant.server;

import io.sextant.table.spec.UsageException;
import java.time.Duration;

/**
 * What one request may ask. A request beyond a limit is refused, and told the limit's name.
 *
 * @param maxBody the bytes of a body, up to 256 MB
 * @param maxQueries the queries of a search
 * @param maxHits the hits of all of a search's queries together
 * @param maxTime how long a search may take, from its arrival
 */
public record Limits(int maxBody, int maxQueries, int maxHits, Duration maxTime) {
  /** 16 MB, 10,000 queries, 100,000 hits and 30 seconds. */
  public static final Limits DEFAULTS =
      new Limits(16 << 20, 10_000, 100_000, Duration.ofSeconds(30));

  /** Refuses a limit that is not positive, or is too large. */
  public Limits {
    UsageException.check(
        maxBody > 0 && maxQueries > 0 && maxHits > 0 && maxTime.toMillis() > 0,
        "every limit must be above 0");
    UsageException.check(maxBody <= 256 << 20, "a body can have at most 256 MB");
    UsageException.check(maxTime.toDays() < 1, "the time limit must be under a day");
  }
}
