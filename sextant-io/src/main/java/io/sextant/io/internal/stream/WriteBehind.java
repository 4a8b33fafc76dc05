package io.sextant.io.internal.stream;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Gathers rows of one length into blocks. Once a file has grown large, one block is written on
 * another thread while the caller fills the next.
 */
public final class WriteBehind implements Closeable {
  /** A file that is too small to gain from a second thread goes through a block in the cache. */
  private static final int SMALL_BLOCK_BYTES = 1 << 17;

  private static final int LARGE_BLOCK_BYTES = 1 << 20;
  private static final int LARGE_FILE_BYTES = 1 << 22;

  private final OutputStream out;
  private final int rowBytes;
  private int blockBytes = SMALL_BLOCK_BYTES;
  private byte[] block;
  private byte[] spare = {};
  private int filled;
  private long passed;
  private CompletableFuture<Void> pending = CompletableFuture.completedFuture(null);

  /** The {@code header} must be shorter than a block. */
  public WriteBehind(OutputStream out, byte[] header, int rowBytes) {
    this.out = out;
    this.rowBytes = rowBytes;
    block = Arrays.copyOf(header, blockBytes + rowBytes);
    filled = header.length;
  }

  /** Returns the array in which the caller puts the next row, from {@link #rowStart} on. */
  public byte[] block() {
    return block;
  }

  public int rowStart() {
    return filled;
  }

  public void endRow() throws IOException {
    filled += rowBytes;
    if (filled >= blockBytes) {
      passOn();
    }
  }

  private void passOn() throws IOException {
    // Linux takes whole, aligned blocks a quarter sooner than ones that straddle its own.
    int whole = filled - filled % blockBytes;
    byte[] full = block;
    passed += whole;
    if (passed < LARGE_FILE_BYTES) {
      out.write(full, 0, whole);
    } else {
      // It is queued before the wait, so that the writing thread never has to be woken.
      CompletableFuture<Void> earlier = pending;
      pending = earlier.thenRunAsync(() -> write(full, whole));
      await(earlier);
      blockBytes = LARGE_BLOCK_BYTES;
      block = spare.length == blockBytes + rowBytes ? spare : new byte[blockBytes + rowBytes];
      spare = full;
    }
    filled -= whole;
    System.arraycopy(full, whole, block, 0, filled);
  }

  private void write(byte[] full, int count) {
    try {
      out.write(full, 0, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void await(CompletableFuture<Void> write) throws IOException {
    try {
      write.join();
    } catch (CompletionException e) {
      pending = CompletableFuture.completedFuture(null); // So that the fault is thrown only once.
      switch (e.getCause()) {
        case UncheckedIOException fault -> throw Objects.requireNonNull(fault.getCause());
        case RuntimeException fault -> throw fault;
        case null, default -> throw e;
      }
    }
  }

  /** Writes the rows that remain. */
  public void finish() throws IOException {
    await(pending);
    out.write(block, 0, filled);
    filled = 0;
    out.flush();
  }

  /** Waits for the other thread, and leaves the stream open. */
  @Override
  public void close() throws IOException {
    await(pending);
  }
}
