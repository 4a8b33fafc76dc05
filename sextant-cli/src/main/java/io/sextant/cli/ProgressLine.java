package io.sextant.cli;

import io.sextant.run.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** One line on a terminal, redrawn in place, with the time left. Quick work never shows it. */
final class ProgressLine implements Progress, AutoCloseable {
  static final String ERASE = "\r\033[K";

  private static final long FIRST_DRAW_NANOS = 500_000_000;
  private static final long REDRAW_NANOS = 200_000_000;

  private final PrintStream terminal;
  private final LongSupplier nanoClock;
  private boolean active;
  private boolean drawn;
  private String stage = "";
  private long stageStart;
  private long doneAtStart;
  private long nextDraw;

  ProgressLine(PrintStream terminal, boolean active, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.active = active;
    this.nanoClock = nanoClock;
  }

  @Override
  public synchronized void update(String stage, long done, long total) {
    if (!active) {
      return;
    }
    long now = nanoClock.getAsLong();
    if (!stage.equals(this.stage) || done < doneAtStart) {
      this.stage = stage;
      stageStart = now;
      doneAtStart = done;
      // A stage starts on cold code, and an estimate made at once would be far too long.
      nextDraw = now + FIRST_DRAW_NANOS;
    }
    if (now - nextDraw >= 0 && done > doneAtStart) {
      double secondsLeft = (now - stageStart) / 1e9 * (total - done) / (done - doneAtStart);
      long percent = (long) (100.0 * done / total);
      terminal.print(ERASE + stage + ": " + percent + "%, " + inWords(secondsLeft) + " left");
      terminal.flush();
      drawn = true;
      nextDraw = now + REDRAW_NANOS;
    }
  }

  /** Erases the line until the next update. */
  synchronized void erase() {
    if (drawn) {
      terminal.print(ERASE);
      terminal.flush();
    }
    drawn = false;
  }

  /** Erases the line for good. */
  @Override
  public synchronized void close() {
    erase();
    active = false;
  }

  private static String inWords(double time) {
    long seconds = (long) Math.ceil(time);
    if (seconds < 60) {
      return seconds + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }
}
