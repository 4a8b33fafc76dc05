package io.sextant.internal.run;

import io.sextant.run.Execution;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One loop shared by the calling thread and its helpers.
 *
 * <p>Threads claim chunks in order, and size them by time, so steps may take nanoseconds or
 * seconds. The caller works too and waits only for chunks that have started, so a busy executor
 * cannot stall it. It also delivers the chunks in order, which makes the earliest failure the one
 * that is thrown.
 */
final class SharedLoop {
  /** Computes a chunk, and returns what the calling thread must then do with it. */
  interface Body {
    Runnable compute(int from, int to);
  }

  private static final long CHUNK_NANOS = 250_000;

  private final Workers workers;
  private final String stage;
  private final int count;

  /** Chunks are whole multiples of this many steps. */
  private final int block;

  private final int chunksAhead;
  private final Supplier<Body> bodies;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();

  /** Linked, since an ArrayDeque that finds no memory to grow forgets what it holds. */
  private final Queue<Chunk> undelivered = new LinkedBlockingQueue<>();

  private int claimed;
  private int running;
  private boolean stopped;

  SharedLoop(
      Workers workers, String stage, int count, int block, int chunksAhead, Supplier<Body> bodies) {
    this.workers = workers;
    this.stage = stage;
    this.count = count;
    this.block = block;
    this.chunksAhead = chunksAhead;
    this.bodies = bodies;
  }

  void run(Execution execution) {
    workers.checkCancelled();
    try {
      startHelpers(execution);
      Worker self = new Worker();
      for (Chunk chunk = nextForCaller(self); chunk != null; chunk = nextForCaller(self)) {
        Runnable delivery = chunk.delivery;
        if (chunk.failure != null) {
          SharedLoop.<RuntimeException>rethrow(chunk.failure);
        } else if (delivery == null) {
          self.compute(chunk);
        } else {
          delivery.run();
          workers.report(stage, chunk.to, count);
        }
      }
    } finally {
      stopAndAwaitHelpers();
    }
  }

  private void startHelpers(Execution execution) {
    Thread caller = Thread.currentThread();
    Runnable help =
        () -> {
          // An executor may run the task in place, where it would wait for its own deliveries.
          if (!Thread.currentThread().equals(caller)) {
            help();
          }
        };
    try {
      for (int i = 1; i < Math.min(execution.threads(), count); i++) {
        execution.executor().execute(help);
      }
    } catch (RejectedExecutionException full) {
      // The threads that did start share the work.
    }
  }

  private void help() {
    try {
      Worker helper = new Worker();
      for (Chunk chunk = nextForHelper(helper); chunk != null; chunk = nextForHelper(helper)) {
        helper.compute(chunk);
      }
    } catch (OutOfMemoryError betweenChunks) {
      // This thread holds no chunk, so the caller does the rest, or gets the same error.
    }
  }

  /** Returns a chunk to deliver, else one to compute, or null at the end. */
  private @Nullable Chunk nextForCaller(Worker self) {
    lock.lock();
    try {
      while (true) {
        Chunk first = undelivered.peek();
        if (first != null && (first.delivery != null || first.failure != null)) {
          changed.signalAll();
          return undelivered.remove();
        } else if (canClaim()) {
          return claim(self.chunkSize);
        } else if (first == null) {
          return null;
        }
        changed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  private @Nullable Chunk nextForHelper(Worker helper) {
    lock.lock();
    try {
      while (!stopped && claimed < count && !canClaim()) {
        changed.awaitUninterruptibly();
      }
      return canClaim() ? claim(helper.chunkSize) : null;
    } finally {
      lock.unlock();
    }
  }

  private boolean canClaim() {
    return !stopped && claimed < count && undelivered.size() < chunksAhead;
  }

  private Chunk claim(int size) {
    Chunk chunk =
        new Chunk(claimed, claimed + (int) Math.min((long) size * block, count - claimed));
    undelivered.add(chunk);
    claimed = chunk.to;
    running++;
    return chunk;
  }

  /** Takes no memory, or a thread that has run out would leave the caller waiting for ever. */
  private void finish(Chunk chunk, @Nullable Runnable delivery, @Nullable Throwable failure) {
    lock.lock();
    try {
      chunk.delivery = delivery;
      chunk.failure = failure;
      stopped |= failure != null;
      running--;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  private void stopAndAwaitHelpers() {
    lock.lock();
    try {
      stopped = true;
      changed.signalAll();
      while (running > 0) {
        changed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Rethrows even a checked exception, which other JVM languages let a metric throw. */
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> void rethrow(Throwable failure) throws E {
    throw (E) failure;
  }

  private static final class Chunk {
    final int from;
    final int to;
    @Nullable Runnable delivery;
    @Nullable Throwable failure;

    Chunk(int from, int to) {
      this.from = from;
      this.to = to;
    }
  }

  private final class Worker {
    private @Nullable Body body;
    private int chunkSize = 1;

    void compute(Chunk chunk) {
      try {
        workers.checkCancelled();
        if (body == null) {
          body = bodies.get();
        }
        long start = System.nanoTime();
        Runnable delivery = body.compute(chunk.from, chunk.to);
        boolean quick = System.nanoTime() - start < CHUNK_NANOS;
        chunkSize = quick ? Math.min(2 * chunkSize, 1 << 20) : Math.max(1, chunkSize / 2);
        finish(chunk, delivery, null);
      } catch (Throwable failure) {
        finish(chunk, null, failure);
      }
    }
  }
}
