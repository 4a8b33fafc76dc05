package io.sextant.table.spec;

import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.MetricViolationException;
import java.util.function.Supplier;

/**
 * Settings that cannot work, alone or together. The message names settings in backticks, which a
 * front end can {@linkplain Setting#reword put in its own words}.
 */
public final class UsageException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public UsageException(String message) {
    super(message);
  }

  /** Throws one unless {@code condition} holds. */
  public static void check(boolean condition, String message) {
    if (!condition) {
      throw new UsageException(message);
    }
  }

  /** Runs a library call on values that the user gave, and throws one if it refuses them. */
  public static <T> T ifRefused(Supplier<T> call) {
    try {
      return call.get();
    } catch (IllegalArgumentException e) {
      throw of(e);
    }
  }

  /** Returns a library's refusal as one of these, unless it is a fault of the data. */
  public static IllegalArgumentException of(IllegalArgumentException refusal) {
    return refusal instanceof InvalidObjectException || refusal instanceof MetricViolationException
        ? refusal
        : new UsageException(String.valueOf(refusal.getMessage()));
  }
}
