package io.sextant.cli.terminal;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Ctrl-C, or any other signal that ends the JVM. The work is cancelled, and gets a moment to undo
 * what it has begun. The JVM then exits with the signal's status.
 */
public final class Interruption implements AutoCloseable {
  /** Work that waits for a pipe never notices. */
  private static final long GRACE_MILLIS = 1500;

  private final CountDownLatch undone = new CountDownLatch(1);
  private final Thread hook;
  private volatile boolean happened;
  private volatile Runnable cleanup = () -> {};

  public Interruption(ProgressLine progress) {
    hook = new Thread(() -> stop(progress));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void stop(ProgressLine progress) {
    happened = true;
    progress.close();
    try {
      boolean _ = undone.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    cleanup.run();
  }

  /** Sets what to clean up after a signal, whether or not the work has ended by then. */
  public void onSignal(Runnable action) {
    cleanup = action;
  }

  public boolean happened() {
    return happened;
  }

  public void check() {
    if (happened) {
      throw new CancellationException();
    }
  }

  /** Never returns after a signal, so that nothing more is said and the status stands. */
  @Override
  public void close() {
    undone.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      System.exit(130); // A second exit waits for the first.
    }
  }
}
