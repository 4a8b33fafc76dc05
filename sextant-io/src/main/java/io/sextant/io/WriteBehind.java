package io.sextant.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Writes one block on another thread, while the caller fills the next. */
final class WriteBehind implements Closeable {
  /** Fewer bytes are written at once, which is sooner than they could be handed over. */
  static final int BLOCK_BYTES = 1 << 20;

  private final OutputStream out;
  private CompletableFuture<Void> pending = CompletableFuture.completedFuture(null);
  private byte[] spare = {};

  WriteBehind(OutputStream out) {
    this.out = out;
  }

  /** Starts to write the first {@code count} bytes, and returns a block as long to fill next. */
  byte[] swap(byte[] block, int count) throws IOException {
    finishPending();
    if (count < BLOCK_BYTES) {
      out.write(block, 0, count);
      return block;
    }
    byte[] free = spare.length == block.length ? spare : new byte[block.length];
    spare = block;
    pending = CompletableFuture.runAsync(() -> write(block, count));
    return free;
  }

  private void write(byte[] block, int count) {
    try {
      out.write(block, 0, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void finishPending() throws IOException {
    CompletableFuture<Void> last = pending;
    pending = CompletableFuture.completedFuture(null);
    try {
      last.join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case UncheckedIOException fault -> throw Objects.requireNonNull(fault.getCause());
        case RuntimeException fault -> throw fault;
        case null, default -> throw e;
      }
    }
  }

  /** Waits for the last block, and leaves the stream open. */
  @Override
  public void close() throws IOException {
    finishPending();
  }
}
