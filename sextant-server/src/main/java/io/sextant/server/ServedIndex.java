package io.sextant.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sextant.io.IndexSettings;
import io.sextant.storage.IndexException;
import io.sextant.table.Sextant;
import io.sextant.table.TableIndex;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;

/** The index that a server answers from, and the threads that keep it in step with its folder. */
final class ServedIndex implements Closeable {
  private static final long FOLLOW_MILLIS = 100;

  /** So often a writer saves what background merges have made. */
  private static final long SAVE_MILLIS = 1000;

  private static final long COLLECT_MILLIS = 5000;

  /** A collection stops the searches, so the next one waits for this many times as long. */
  private static final int RUN_PER_PAUSE = 500;

  private final Path folder;
  private final Sextant sextant;
  private final boolean writable;
  private final Consumer<String> log;
  private final ExecutorService merger =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("sextant-merger").daemon().factory());
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("sextant-writer").daemon().factory());

  private volatile TableIndex index;
  private volatile IndexSettings settings;

  // On the writer's thread.
  private String lastFailure = "";
  private Object collectedAt;
  private long nextCollection = System.nanoTime();

  ServedIndex(Sextant opener, Path folder, boolean writable, Consumer<String> log)
      throws IOException {
    this.folder = folder;
    this.writable = writable;
    this.log = log;
    sextant = opener.inBackground(merger);
    index = writable ? sextant.openIndexForWriting(folder) : sextant.openIndex(folder);
    settings = index.info().settings();
    collectedAt = index.info().info();
    every(writable ? SAVE_MILLIS : FOLLOW_MILLIS, writable ? this::commit : this::follow);
    every(COLLECT_MILLIS, this::collect);
  }

  private void every(long millis, Runnable task) {
    var _ = writer.scheduleWithFixedDelay(task, millis, millis, MILLISECONDS);
  }

  TableIndex index() {
    return index;
  }

  /** Returns how records are read. */
  IndexSettings settings() {
    return settings;
  }

  boolean holdsFragments() {
    return settings.fragments() > 0;
  }

  void onWriterThread(Runnable task) {
    writer.execute(task);
  }

  /** Returns whether all changes so far are durable. Call it on the writer's thread. */
  boolean commit() {
    try {
      index.commit();
      lastFailure = "";
      return true;
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      report("cannot save the index", failure);
      return false;
    }
  }

  private void follow() {
    try {
      try {
        index.refresh();
      } catch (IndexException _) {
        // The folder may hold another index now. Searches still use the old one, which has no lock.
        TableIndex other = sextant.openIndex(folder);
        settings = other.info().settings();
        index = other;
      }
      lastFailure = "";
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      report("serving the last commit that could be read", failure);
    }
  }

  /** Logs a failure once, for as long as it lasts. Only one of files is sure to quote no record. */
  private void report(String subject, Throwable failure) {
    String text = subject + ": " + (failure instanceof IOException ? failure : failure.getClass());
    if (!text.equals(lastFailure)) {
      log.accept(text);
    }
    lastFailure = text;
  }

  /**
   * Segments that were merged away lie outside the heap, and hold their memory and their deleted
   * files until a collection finds them. A heap that hardly grows would not start one.
   */
  private void collect() {
    Object now = index.info().info();
    long start = System.nanoTime();
    if (!now.equals(collectedAt) && start - nextCollection > 0) {
      collectedAt = now;
      System.gc();
      nextCollection = start + RUN_PER_PAUSE * (System.nanoTime() - start);
    }
  }

  /** Finishes the writes that have begun, saves, and releases the lock. */
  @Override
  public void close() throws IOException {
    writer.close();
    try (TableIndex last = index) {
      if (writable) {
        last.commit();
      }
    } finally {
      merger.shutdownNow();
    }
  }
}
