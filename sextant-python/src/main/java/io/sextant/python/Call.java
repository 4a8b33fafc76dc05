package io.sextant.python;

import io.sextant.run.Execution;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Spec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * One call from Python: the memory that it lends, its notes and its progress. Python watches it
 * from another thread, so that no work waits for the interpreter's lock.
 */
public final class Call implements AutoCloseable {
  /** Starting threads would take longer than a small call does. */
  private static final Executor WORKERS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("sextant-worker").daemon().factory());

  private static final Execution POOLED = Execution.defaults().withExecutor(WORKERS);

  /** How far the work has come. The total is 0 if it is not known. */
  public record Stage(String name, long done, long total) {}

  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable Arena lent;
  private volatile boolean cancelled;
  private volatile @Nullable Stage stage;

  /** Returns the commands, which report to this call and stop with it. */
  public Sextant sextant(Spec spec) {
    return new Sextant(spec).using(execution()).notingTo(this::note);
  }

  /** Returns an execution that reports to this call and stops with it. */
  public Execution execution() {
    return POOLED
        .withProgress((name, done, total) -> stage = new Stage(name, done, total))
        .cancelWhen(() -> cancelled);
  }

  /** Keeps a note for the user. What the caller asked for, or left to a default, is no warning. */
  public synchronized void note(String message) {
    if (!message.contains(": comparing ") && !message.contains(" `where`, and ")) {
      notes.add(Failure.reword(message));
    }
  }

  /** Returns the notes so far, with NUL between them. One text crosses faster than an array. */
  public synchronized String notes() {
    return String.join("\0", notes);
  }

  /** Returns the latest progress, if there is any. */
  public @Nullable Stage stage() {
    return stage;
  }

  /** Asks the work to stop. */
  public void cancel() {
    cancelled = true;
  }

  /** Returns memory that Python keeps alive until this call is closed. */
  @SuppressWarnings({"restricted", "MustBeClosedChecker"})
  MemorySegment borrow(long address, long bytes) {
    if (lent == null) {
      lent = Arena.ofShared();
    }
    return MemorySegment.ofAddress(address).reinterpret(bytes, lent, null);
  }

  /** Gives the memory back. Whatever still holds a view of it then throws, and never reads it. */
  @Override
  public void close() {
    if (lent != null) {
      lent.close();
      lent = null;
    }
  }
}
