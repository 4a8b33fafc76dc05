package io.sextant.spark.internal.task;

import io.sextant.run.Execution;
import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.item.Spool;
import io.sextant.spark.internal.item.Spool.ChunkBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The work on one tile. It holds only one block and one batch of queries at a time. */
public record TileJoin<T>(JoinDefinition<T> definition, Spool spool, Execution execution)
    implements TaskJoin<T> {
  private IndexedBlock<T> index(ChunkBatch batch) {
    long count = spool.count(CopyRole.QUERY, CopyRole.BOTH);
    return new IndexedBlock<>(definition, batch.read(), count, execution);
  }

  private Iterator<BlockProbe<T>> probe(IndexedBlock<T> block, List<ChunkBatch> queries) {
    return LazyIterators.map(
        queries.iterator(), batch -> new BlockProbe<>(block, batch.read(), execution));
  }

  private Iterator<BlockProbe<T>> probeAll(List<ChunkBatch> indexed, List<ChunkBatch> queries) {
    List<ChunkBatch> needed = queries.isEmpty() ? List.of() : indexed;
    return LazyIterators.flatMap(needed.iterator(), batch -> probe(index(batch), queries));
  }

  @Override
  public Iterator<BlockProbe<T>> probes() {
    return probeAll(
        spool.batches(CopyRole.INDEXED, CopyRole.BOTH),
        spool.batches(CopyRole.QUERY, CopyRole.BOTH));
  }

  /** In a one-way join, either all of a tile's indexed copies are queries too, or none is. */
  @Override
  public Iterator<BlockProbe<T>> pairs() {
    List<ChunkBatch> both = spool.batches(CopyRole.BOTH);
    if (!definition.oneWay() || both.isEmpty()) {
      return probes();
    }
    return LazyIterators.flatMap(
        IntStream.range(0, both.size()).iterator(),
        place -> {
          IndexedBlock<T> block = index(both.get(place));
          List<ChunkBatch> queries = new ArrayList<>(both.subList(place + 1, both.size()));
          queries.addAll(spool.batches(CopyRole.QUERY));
          BlockProbe<T> selfJoin = new BlockProbe<>(block, execution);
          List<Iterator<BlockProbe<T>>> parts =
              List.of(List.of(selfJoin).iterator(), probe(block, queries));
          return LazyIterators.flatMap(parts.iterator(), part -> part);
        });
  }

  /** Returns each query with a bound on its k-th nearest. Any one block gives a true bound. */
  public Iterator<ItemCopy> bounded() {
    List<ChunkBatch> indexed = spool.batches(CopyRole.INDEXED, CopyRole.BOTH);
    List<ChunkBatch> queries = spool.batches(CopyRole.QUERY, CopyRole.BOTH);
    return indexed.isEmpty()
        ? LazyIterators.flatMap(queries.iterator(), batch -> batch.read().iterator())
        : LazyIterators.flatMap(probeAll(indexed.subList(0, 1), queries), BlockProbe::bounded);
  }

  /** Returns a spanning forest of all the copies, whatever their roles, for each two batches. */
  public Iterator<Link> forest() {
    List<ChunkBatch> batches = spool.batches(CopyRole.values());
    List<List<ChunkBatch>> unions = new ArrayList<>();
    for (int first = 0; first < batches.size(); first++) {
      for (ChunkBatch second : batches.subList(first + 1, batches.size())) {
        unions.add(List.of(batches.get(first), second));
      }
    }
    if (batches.size() == 1) {
      unions.add(batches);
    }
    return LazyIterators.flatMap(
        unions.iterator(),
        union ->
            IndexedBlock.forest(
                definition,
                union.stream().flatMap(batch -> batch.read().stream()).toList(),
                execution));
  }
}
