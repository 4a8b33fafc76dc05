package io.sextant.run;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/**
 * How long work runs: on which threads, who is told its progress, and what stops it. Immutable.
 *
 * {@snippet :
 * Execution.defaults().withThreads(4).withProgress(bar::show).cancelWhen(stop::get);
 * }
 *
 * @param threads the most threads that work at once, the calling one included
 * @param executor runs the work of all threads but the calling one
 * @param progress is told of builds and batches
 * @param cancelled is asked often and from any thread; once it is true, work ends with a {@link
 *     java.util.concurrent.CancellationException}, as it does if the calling thread is interrupted
 */
public record Execution(
    int threads, Executor executor, Progress progress, BooleanSupplier cancelled) {

  /** Checks the arguments. */
  public Execution {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    Objects.requireNonNull(executor, "executor");
    Objects.requireNonNull(progress, "progress");
    Objects.requireNonNull(cancelled, "cancelled");
  }

  /** Returns all cores, on threads that end with the call, unwatched and never cancelled. */
  public static Execution defaults() {
    return new Execution(
        Runtime.getRuntime().availableProcessors(),
        task -> Thread.ofPlatform().name("sextant-worker").daemon().start(task),
        (stage, done, total) -> {},
        () -> false);
  }

  /** Returns a copy that uses at most {@code threads} threads. */
  public Execution withThreads(int threads) {
    return new Execution(threads, executor, progress, cancelled);
  }

  /** Returns a copy that borrows threads from {@code executor}. A busy one only slows the work. */
  public Execution withExecutor(Executor executor) {
    return new Execution(threads, executor, progress, cancelled);
  }

  /** Returns a copy that reports to {@code progress}. */
  public Execution withProgress(Progress progress) {
    return new Execution(threads, executor, progress, cancelled);
  }

  /** Returns a copy that stops once {@code cancelled} is true. */
  public Execution cancelWhen(BooleanSupplier cancelled) {
    return new Execution(threads, executor, progress, cancelled);
  }
}
