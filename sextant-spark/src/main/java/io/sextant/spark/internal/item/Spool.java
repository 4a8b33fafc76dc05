package io.sextant.spark.internal.item;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task's chunks, to be read in blocks again and again. What does not fit goes to a file. */
public final class Spool implements AutoCloseable {
  /** Chunks that are not yet unpacked. */
  @FunctionalInterface
  public interface ChunkBatch {
    List<ItemCopy> read();
  }

  private record Stored(CopyRole role, int count, long weight, Supplier<ItemChunk> chunk) {}

  private final long blockBytes;
  private final Supplier<File> scratch;
  private final List<Stored> kept = new ArrayList<>();
  private long inMemory;
  private long receivedCopies;
  private long receivedBytes;
  private @Nullable File file;
  private @Nullable RandomAccessFile spill;

  /** Asks {@code scratch} for the name of a file only if it needs one. */
  public Spool(long blockBytes, Supplier<File> scratch) {
    this.blockBytes = blockBytes;
    this.scratch = scratch;
  }

  public void add(ItemChunk chunk) {
    receivedCopies += chunk.count();
    receivedBytes += chunk.bytes().length;
    keep(chunk.role(), chunk);
  }

  /** Takes a chunk of an earlier round, which is not counted again, if its copies are indexed. */
  public void addIfIndexed(ItemChunk chunk) {
    if (chunk.role() != CopyRole.QUERY) {
      keep(CopyRole.INDEXED, chunk);
    }
  }

  public long receivedCopies() {
    return receivedCopies;
  }

  public long receivedBytes() {
    return receivedBytes;
  }

  private void keep(CopyRole role, ItemChunk chunk) {
    boolean fits = inMemory + chunk.bytes().length <= 2 * blockBytes;
    inMemory += fits ? chunk.bytes().length : 0;
    kept.add(
        new Stored(role, chunk.count(), chunk.weight(), fits ? () -> chunk : write(chunk.bytes())));
  }

  private Supplier<ItemChunk> write(byte[] bytes) {
    try {
      if (spill == null) {
        file = scratch.get();
        spill = new RandomAccessFile(file, "rw");
      }
      RandomAccessFile source = spill;
      long start = source.length();
      int length = bytes.length;
      source.seek(start);
      source.write(bytes);
      return () -> read(source, start, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ItemChunk read(RandomAccessFile source, long start, int length) {
    try {
      byte[] bytes = new byte[length];
      source.seek(start);
      source.readFully(bytes);
      return new ItemChunk(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Stream<Stored> of(CopyRole... roles) {
    return kept.stream().filter(each -> List.of(roles).contains(each.role));
  }

  public long count(CopyRole... roles) {
    return of(roles).mapToLong(Stored::count).sum();
  }

  /** Returns the copies of these roles, in batches of about a block's weight. */
  public List<ChunkBatch> batches(CopyRole... roles) {
    List<ChunkBatch> batches = new ArrayList<>();
    LazyIterators.batches(of(roles).iterator(), Stored::weight, blockBytes)
        .forEachRemaining(chunks ->
            batches.add(() ->
                chunks.stream().flatMap(each -> each.chunk.get().copies().stream()).toList()));
    return batches;
  }

  @Override
  public void close() {
    try {
      if (spill != null && file != null) {
        spill.close();
        Files.deleteIfExists(file.toPath());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
