package io.sextant.internal.index.segment;

import io.sextant.internal.run.Workers;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the builds that a segment's queries earn, one at a time, while other queries go on without
 * them. With a background executor, a call builds only what it repays by itself.
 */
final class LazyBuilds {
  /** Builds what so many queries repay, if anything. */
  interface Build {
    void considerFor(long queries, Workers workers);
  }

  /** An index with a background executor lives long, so it expects this many times its queries. */
  private static final int EXPECTED = 16;

  private final @Nullable Executor background;
  private final ReentrantLock building = new ReentrantLock();

  /** Stays set if a background build throws, so that not every query starts it again. */
  private final AtomicBoolean scheduled = new AtomicBoolean();

  LazyBuilds(@Nullable Executor background) {
    this.background = background;
  }

  /**
   * Considers a build if enough queries have come.
   *
   * @param own the queries of this call
   * @param all those and the earlier ones
   * @param due gives the number of queries that is enough, which a build may raise
   */
  void offer(long own, long all, LongSupplier due, Workers workers, Build build) {
    long paying = background == null ? all : own;
    if (paying >= due.getAsLong()) {
      run(build, paying, workers);
    }
    long expected = EXPECTED * all;
    if (background != null && expected >= due.getAsLong() && scheduled.compareAndSet(false, true)) {
      try {
        background.execute(() -> {
          run(build, expected, Workers.ofThisThread());
          scheduled.set(false);
        });
      } catch (RejectedExecutionException _) {
        scheduled.set(false);
      }
    }
  }

  private void run(Build build, long queries, Workers workers) {
    if (building.tryLock()) {
      try {
        build.considerFor(queries, workers);
      } finally {
        building.unlock();
      }
    }
  }
}
