package io.sextant.run;

/** Follows a build's or a batch's progress. Calls never overlap, but may come from any thread. */
@FunctionalInterface
public interface Progress {
  /**
   * Reports that {@code done} of the {@code total} steps of {@code stage} are finished. Within a
   * stage {@code done} never falls, and it ends at {@code total}.
   */
  void update(String stage, long done, long total);
}
