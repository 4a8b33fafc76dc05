package io.sextant.cli.terminal;

import io.sextant.run.Progress;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * One line on a terminal, redrawn in place: the time left or, for work of unknown length, the time
 * spent. Quick work never shows it.
 */
public final class ProgressLine implements Progress, AutoCloseable {
  public static final String ERASE = "\r\033[K";

  /** A stage starts on cold code, and an estimate made at once would be far too long. */
  private static final long SETTLING_NANOS = 500_000_000;

  private static final long REDRAW_NANOS = 200_000_000;

  private final PrintStream terminal;
  private final LongSupplier nanoClock;
  private final long start;
  private volatile boolean active;
  private volatile boolean waiting;
  private boolean drawn;
  private String stage = "";
  private long stageStart;
  private long doneAtStart;
  private long done;
  private long total;

  public ProgressLine(PrintStream terminal, boolean active, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.active = active;
    this.nanoClock = nanoClock;
    start = nanoClock.getAsLong();
  }

  /** Has a thread redraw the line until it is closed, and returns this. */
  public ProgressLine started() {
    if (active) {
      Thread.ofPlatform()
          .daemon()
          .start(() -> {
            while (active) {
              LockSupport.parkNanos(REDRAW_NANOS);
              draw();
            }
          });
    }
    return this;
  }

  /** A {@code total} of 0 is unknown. */
  @Override
  public void update(String stage, long done, long total) {
    if (active) {
      record(stage, done, total);
    }
  }

  private synchronized void record(String stage, long done, long total) {
    if (!stage.equals(this.stage) || done < this.done || total != this.total) {
      this.stage = stage;
      this.total = total;
      stageStart = nanoClock.getAsLong();
      doneAtStart = done;
    }
    this.done = done;
  }

  synchronized void draw() {
    long now = nanoClock.getAsLong();
    if (active && !waiting && now - start >= SETTLING_NANOS) {
      terminal.print(ERASE + describe(now));
      terminal.flush();
      drawn = true;
    }
  }

  private String describe(long now) {
    if (done < total && done > doneAtStart && now - stageStart >= SETTLING_NANOS) {
      double left = (double) (now - stageStart) * (total - done) / (done - doneAtStart);
      return stage + ": " + (long) (100.0 * done / total) + "%, " + inWords(left) + " left";
    }
    boolean unnamed = stage.isEmpty() || (total > 0 && done >= total);
    return (unnamed ? "working" : stage) + ": " + inWords((double) (now - start)) + " so far";
  }

  /** Keeps the line still during each read, since someone may be typing. */
  public InputStream yieldingTo(InputStream in) {
    return !active
        ? in
        : new FilterInputStream(in) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            waiting = true;
            try {
              return super.read(bytes, offset, length);
            } finally {
              waiting = false;
            }
          }
        };
  }

  /**
   * Keeps the line still during each write, since a pager may have the screen. Results that go to
   * the terminal itself end the line for good.
   */
  public OutputStream yieldingTo(OutputStream results, boolean isTerminal) {
    return !active
        ? results
        : new FilterOutputStream(results) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            if (isTerminal) {
              ProgressLine.this.close();
            }
            waiting = true;
            try {
              results.write(bytes, offset, length);
            } finally {
              waiting = false;
            }
          }
        };
  }

  /** Erases the line, and keeps it away while {@code printing} runs. */
  public synchronized void makeWayFor(Runnable printing) {
    erase();
    printing.run();
  }

  /** Erases the line for good. */
  @Override
  public synchronized void close() {
    erase();
    active = false;
  }

  private void erase() {
    if (drawn) {
      terminal.print(ERASE);
      terminal.flush();
    }
    drawn = false;
  }

  private static String inWords(double nanos) {
    long seconds = (long) Math.ceil(nanos / 1e9);
    if (seconds < 60) {
      return seconds + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }
}
