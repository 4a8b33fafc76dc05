package io.sextant.internal.storage.disk;

import java.io.IOException;

/** Finishes file work on an interrupted thread, where a channel would close itself. */
public final class Uninterruptible {
  /** Work that may safely be repeated after it failed. */
  public interface Work<R> {
    R run() throws IOException;
  }

  private Uninterruptible() {}

  /** Runs the work, again if an interrupt broke it off, and leaves any interrupt set. */
  public static <R> R call(Work<R> work) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return work.run();
        } catch (IOException | RuntimeException failure) {
          if (!Thread.currentThread().isInterrupted()) {
            throw failure;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
