package io.sextant.cli;

import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.MetricViolationException;
import java.util.function.Supplier;

/** Options that cannot work, alone or together. */
public final class WrongCall extends RuntimeException {
  private static final long serialVersionUID = 1;

  public WrongCall(String message) {
    super(message);
  }

  public static void check(boolean condition, String message) {
    if (!condition) {
      throw new WrongCall(message);
    }
  }

  /**
   * Runs a library call whose arguments the user gave, and which refuses bad ones in plain words.
   */
  public static <T> T ifRefused(Supplier<T> call) {
    try {
      return call.get();
    } catch (InvalidObjectException | MetricViolationException e) {
      throw e; // These are faults of the data.
    } catch (IllegalArgumentException e) {
      throw new WrongCall(String.valueOf(e.getMessage()));
    }
  }
}
