package io.sextant.internal.join;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which right objects each left one may be paired with, beside what the keys and the goal say.
 * Objects are named by their positions on their sides.
 */
public interface PairRule {
  /** Lets each left object be paired with every right one. */
  PairRule ANY = new PairRule() {};

  /** Returns the first right object that a left one may be paired with. */
  default int firstRight(int left) {
    return 0;
  }

  /** Returns the right object that is the left one itself, and so no partner; or -1. */
  default int itself(int left) {
    return -1;
  }

  /** Returns how far to search at most, if that is less than the goal's radius. */
  default double radius(int left) {
    return Double.POSITIVE_INFINITY;
  }

  /**
   * Returns a test for right objects to drop from the answer, or null if there are none. It must
   * treat equal objects with equal keys alike.
   */
  default @Nullable IntPredicate dropped(int left) {
    return null;
  }

  /** Returns the position by which an error names a left object. */
  default long position(int left) {
    return left;
  }
}
