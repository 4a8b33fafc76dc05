package io.sextant.internal.run;

import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the loops of one call under its {@link Execution}. Create it on the calling thread. */
public final class Workers {
  /** Work on the steps from {@code from} up to {@code to}. */
  @FunctionalInterface
  public interface Steps {
    void run(int from, int to);
  }

  /** This many quick steps take less time than starting another thread. */
  private static final int FEW_STEPS = 1024;

  private final Execution execution;
  private final Thread caller;

  public Workers(Execution execution) {
    this(execution, Thread.currentThread());
  }

  private Workers(Execution execution, Thread caller) {
    this.execution = execution;
    this.caller = caller;
  }

  /** Returns workers that stay on the calling thread, report nothing, and are never cancelled. */
  public static Workers ofThisThread() {
    return new Workers(Execution.defaults().withThreads(1));
  }

  public Execution execution() {
    return execution;
  }

  /** Returns workers that stay on the calling thread, unless {@code parallel}. */
  public Workers parallelIf(boolean parallel) {
    return parallel ? this : new Workers(execution.withThreads(1), caller);
  }

  /** Returns workers that report nothing, for loops that are a small part of a stage. */
  public Workers silent() {
    return new Workers(execution.withProgress((stage, done, total) -> {}), caller);
  }

  /** Throws if the call has been cancelled. An interrupt stays set for the caller to see. */
  public void checkCancelled() {
    if (caller.isInterrupted() || execution.cancelled().getAsBoolean()) {
      throw new CancellationException("the work was cancelled");
    }
  }

  /** Reports progress of a stage that is not one loop. */
  public void report(String stage, long done, long total) {
    checkCancelled();
    execution.progress().update(stage, done, total);
  }

  /**
   * Runs {@code count} steps in any order.
   *
   * @param perThread is called once on each thread that takes part, to set up its scratch space
   */
  public void forEach(String stage, int count, Supplier<Steps> perThread) {
    Supplier<SharedLoop.Body> bodies =
        () -> {
          Steps steps = perThread.get();
          return (from, to) -> {
            steps.run(from, to);
            return () -> {};
          };
        };
    new SharedLoop(this, stage, count, 1, Integer.MAX_VALUE, bodies).run(execution);
  }

  /** Runs quick steps that need no scratch space, and reports nothing. */
  public void split(int count, Steps steps) {
    splitWith(count, () -> steps);
  }

  /** As {@link #split}, with scratch space that {@code perThread} sets up. */
  public void splitWith(int count, Supplier<Steps> perThread) {
    if (count > FEW_STEPS) {
      silent().forEach("", count, perThread);
    } else if (count > 0) {
      perThread.get().run(0, count);
    }
  }

  /** Runs a few long jobs side by side, and reports nothing. */
  public void each(int count, IntConsumer job) {
    silent().forEach("", count, () -> (from, to) -> IntStream.range(from, to).forEach(job));
  }

  /** Computes {@code count} results, and hands them over in order on the calling thread. */
  public <R> void inOrder(
      String stage, int count, Supplier<IntFunction<R>> perThread, ObjIntConsumer<R> receiver) {
    inBlocks(stage, count, 1, perThread, receiver);
  }

  /** As {@link #inOrder}, with each run of {@code block} steps computed in turn by one thread. */
  public <R> void inBlocks(
      String stage,
      int count,
      int block,
      Supplier<IntFunction<R>> perThread,
      ObjIntConsumer<R> receiver) {
    Supplier<SharedLoop.Body> bodies =
        () -> {
          IntFunction<R> compute = perThread.get();
          return (from, to) -> {
            List<R> results = new ArrayList<>(to - from);
            for (int step = from; step < to; step++) {
              results.add(compute.apply(step));
            }
            return () -> {
              for (int step = from; step < to; step++) {
                receiver.accept(results.get(step - from), step);
              }
            };
          };
        };
    // Enough to keep the threads busy during a slow step, and few enough that waiting results stay
    // small.
    int chunksAhead = Math.max(2, 16 / block) * Math.min(execution.threads(), 1024);
    new SharedLoop(this, stage, count, block, chunksAhead, bodies).run(execution);
  }
}
