package io.sextant.internal.index;

import io.sextant.internal.index.build.Merger;
import io.sextant.internal.index.build.SegmentMemoryLimit;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.run.Execution;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says when and on which thread an index's segments merge.
 *
 * <p>Without a background executor, the change or search that makes a merge due runs it. With one,
 * changes run only small merges, and one job at a time runs the others on a snapshot. That
 * snapshot's segments are <em>frozen</em>: changes mark removals in them but neither merge nor drop
 * them, so the job's result can take their place.
 */
final class MergeScheduler<T> {
  /** A change merges at most so many objects itself, which takes about a millisecond. */
  private static final int SMALL_MERGE = 1024;

  /** With more new segments than this the executor is behind, and changes help it. */
  private static final int MOST_WAITING = 16;

  /** A background merge. Jobs are told apart by their identity. */
  private static final class Job<T> {
    final Snapshot<T> frozen;

    Job(Snapshot<T> frozen) {
      this.frozen = frozen;
    }
  }

  private final Engine<T> engine;
  private final SegmentMemoryLimit<T> memoryLimit;
  private final ReentrantLock lock;
  private final Consumer<Snapshot<T>> onMerged;

  /** Written under the lock. Null from the first failure on, so that changes report the next. */
  private volatile @Nullable Executor background;

  private volatile @Nullable Job<T> running;

  /**
   * @param lock the writer's, which is held in every call but {@link #beforeSearch}
   * @param onMerged publishes the same objects in other segments
   */
  MergeScheduler(
      Engine<T> engine,
      SegmentMemoryLimit<T> memoryLimit,
      ReentrantLock lock,
      Consumer<Snapshot<T>> onMerged) {
    this.engine = engine;
    this.memoryLimit = memoryLimit;
    this.lock = lock;
    this.onMerged = onMerged;
    background = engine.configOf(engine.snapshot()).background();
  }

  boolean hasBackground() {
    return background != null;
  }

  /** Runs the merges that are part of a change. */
  Snapshot<T> withinChange(Merger<T> merger, Snapshot<T> changed) {
    if (background == null) {
      return merger.afterChange(changed);
    }
    Job<T> job = running;
    int frozen = job == null ? 0 : job.frozen.liveSegments().size();
    boolean behind = changed.liveSegments().size() - frozen > MOST_WAITING;
    return merger.mergeSmall(changed, frozen, behind ? Long.MAX_VALUE : SMALL_MERGE);
  }

  /** Starts the merges that a published change has left to the background. */
  void afterChange() {
    Snapshot<T> now = engine.snapshot();
    if (background != null && running == null && merger(now, execution(now)).isDue(now)) {
      start(now, Merger::afterChange);
    }
  }

  /** Is told of queries on several segments. While one thread merges, the others search on. */
  void beforeSearch(Execution execution, long queries) {
    Snapshot<T> seen = engine.snapshotIfOpen();
    int from = seen == null ? -1 : Merger.worthMerging(seen.liveSegments(), queries);
    if (from < 0 || running != null || lock.isHeldByCurrentThread() || !lock.tryLock()) {
      return;
    }
    try {
      if (seen == null || !engine.isAt(seen) || running != null) {
        return;
      } else if (background != null) {
        start(seen, (merger, frozen) -> merger.mergeLast(frozen, from));
      } else {
        onMerged.accept(merger(seen, execution).mergeLast(seen, from));
      }
    } catch (BuildSettings.RefusedPlanException _) {
      // The merged segment would pass a budget, and the search can do without it.
    } finally {
      lock.unlock();
    }
  }

  /** Cancels any job, because its segments are about to be replaced in another way. */
  void abandon() {
    running = null;
  }

  private void start(Snapshot<T> frozen, BiFunction<Merger<T>, Snapshot<T>, Snapshot<T>> step) {
    Executor executor = background;
    Job<T> job = new Job<>(frozen);
    running = job;
    try {
      if (executor != null) {
        executor.execute(() -> run(job, step));
      }
    } catch (RejectedExecutionException _) {
      running = null;
    }
  }

  private void run(Job<T> job, BiFunction<Merger<T>, Snapshot<T>, Snapshot<T>> step) {
    // One thread leaves the other cores to the searches.
    Execution execution = execution(job.frozen).withThreads(1).cancelWhen(() -> running != job);
    try {
      if (running == job) {
        Snapshot<T> merged = step.apply(merger(job.frozen, execution), job.frozen);
        finish(
            job,
            () -> {
              onMerged.accept(engine.snapshot().adopting(job.frozen, merged));
              afterChange();
            });
      }
    } catch (CancellationException _) {
      finish(job, () -> {});
    } catch (RuntimeException | Error failure) {
      giveUp(failure);
    }
  }

  private void finish(Job<T> job, Runnable last) {
    lock.lock();
    try {
      if (running == job) {
        running = null;
        last.run();
      }
    } finally {
      lock.unlock();
    }
  }

  private void giveUp(Throwable failure) {
    lock.lock();
    try {
      running = null;
      background = null;
    } finally {
      lock.unlock();
    }
    // The message could quote a user's objects.
    System.getLogger("io.sextant")
        .log(
            System.Logger.Level.WARNING,
            "a background merge failed with {0}, so changes and searches now merge themselves",
            failure.getClass().getName());
  }

  private Execution execution(Snapshot<T> snapshot) {
    return engine.configOf(snapshot).execution();
  }

  private Merger<T> merger(Snapshot<T> snapshot, Execution execution) {
    return new Merger<>(
        engine.configOf(snapshot).using(execution.withProgress((_, _, _) -> {})),
        memoryLimit,
        UnaryOperator.identity(),
        engine.buildCalls);
  }
}
