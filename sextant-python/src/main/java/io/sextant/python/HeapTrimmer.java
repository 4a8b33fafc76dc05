package io.sextant.python;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Shrinks a heap that stays mostly empty. G1 enlarges a small heap whenever its pauses take a
 * hundredth of the time, which no option prevents, so a loop of small calls would take gigabytes.
 */
public final class HeapTrimmer {
  private static final Duration INTERVAL = Duration.ofMillis(500);

  /** Free memory that is left alone. It is more than the young generation in python.options. */
  private static final long SPARE_BYTES = 200L << 20;

  private HeapTrimmer() {}

  /** Starts the watch, which lasts as long as the JVM. */
  public static void start() {
    Thread.ofPlatform().name("sextant-heap").daemon().start(HeapTrimmer::watch);
  }

  private static void watch() {
    Runtime runtime = Runtime.getRuntime();
    // A heap that the user has sized, or whose collector does not shrink it, is tried only once.
    long smallest = runtime.totalMemory();
    int emptySamples = 0;
    while (true) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      long total = runtime.totalMemory();
      smallest = Math.min(smallest, total);
      boolean empty = runtime.freeMemory() > Math.max(SPARE_BYTES, total / 4 * 3);
      emptySamples = empty && total > smallest ? emptySamples + 1 : 0;
      if (emptySamples == 2) {
        System.gc();
        smallest = runtime.totalMemory();
        emptySamples = 0;
      }
    }
  }
}
