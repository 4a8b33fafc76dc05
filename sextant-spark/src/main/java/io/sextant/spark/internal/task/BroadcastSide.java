package io.sextant.spark.internal.task;

import io.sextant.run.Execution;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The side of a join that is broadcast. An executor's tasks share it and its index. It is a plain
 * class, so that Kryo can move it.
 */
public final class BroadcastSide implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[][] chunks;
  private transient @Nullable List<ItemCopy> copies;
  private transient @Nullable IndexedBlock<?> block;

  public BroadcastSide(List<byte[]> chunks) {
    this.chunks = chunks.toArray(byte[][]::new);
  }

  public long bytes() {
    return Stream.of(chunks).mapToLong(chunk -> chunk.length).sum();
  }

  public synchronized List<ItemCopy> copies() {
    if (copies == null) {
      copies = Stream.of(chunks).flatMap(chunk -> new ItemChunk(chunk).copies().stream()).toList();
    }
    return copies;
  }

  /** The other tasks wait meanwhile, so the build may take their threads. */
  @SuppressWarnings("unchecked") // A side serves one join.
  private synchronized <T> IndexedBlock<T> block(
      JoinDefinition<T> definition, long queries, Execution execution) {
    if (block == null) {
      block = new IndexedBlock<>(definition, copies(), queries, execution);
    }
    return (IndexedBlock<T>) block;
  }

  /** Returns the work of some batches of queries, when this is the right side. */
  public <T> TaskJoin<T> probedBy(
      JoinDefinition<T> definition,
      Iterator<List<ItemCopy>> batches,
      long queries,
      Execution execution) {
    return () ->
        LazyIterators.map(
            batches,
            batch -> new BlockProbe<>(block(definition, queries, execution), batch, execution));
  }

  /** Returns the work on some batches of the right side, when this is the left. */
  public <T> TaskJoin<T> probing(
      JoinDefinition<T> definition, Iterator<List<ItemCopy>> batches, Execution execution) {

    return () ->
        LazyIterators.map(
            batches,
            batch ->
                new BlockProbe<>(
                    new IndexedBlock<>(definition, batch, copies().size(), execution),
                    copies(),
                    execution));
  }
}
