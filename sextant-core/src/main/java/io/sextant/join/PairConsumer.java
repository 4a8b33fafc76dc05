package io.sextant.join;

/** Takes a join's pairs as ids alone. */
@FunctionalInterface
public interface PairConsumer {
  /** Takes one pair. */
  void accept(long leftId, long rightId, double distance);
}
