package io.sextant.internal.cluster;

import io.sextant.run.Progress;

/**
 * Shows the many loops of a job as one stage. The job is a known number of passes over the objects,
 * and each counts alike. Only the calling thread advances it.
 */
final class Passes implements Progress {
  /** The stage of a loop whose reports stand for the whole job's. Builds keep their own stages. */
  static final String UNNAMED = "";

  private final Progress listener;
  private final long objects;
  private final long total;
  private long finished;
  private double share;

  Passes(Progress listener, int passes, int objects) {
    this.listener = listener;
    this.objects = objects;
    total = (long) passes * objects;
  }

  /** Notes that some {@code steps} of the current pass's {@code all} are done. */
  void advance(int steps, int all) {
    share += (double) steps / all;
  }

  void finishPass() {
    finished += objects;
    share = 0;
    report();
  }

  @Override
  public void update(String stage, long done, long all) {
    if (stage.equals(UNNAMED)) {
      report();
    } else {
      listener.update(stage, done, all);
    }
  }

  private void report() {
    listener.update("clustering", finished + (long) (Math.min(share, 1) * objects), total);
  }
}
