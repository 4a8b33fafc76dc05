package io.sextant.spark.internal.task;

import io.sextant.run.Execution;
import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.item.Spool;
import io.sextant.spark.internal.item.Spool.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The work on one tile. However much it got, it holds one block and one batch of askers. */
public record TileJoin<T>(JoinDefinition<T> question, Spool spool, Execution execution)
    implements TaskJoin<T> {
  private IndexedBlock<T> index(Batch batch) {
    long queries = spool.count(CopyRole.ASKING, CopyRole.BOTH);
    return new IndexedBlock<>(question, batch.read(), queries, execution);
  }

  private Iterator<BlockProbe<T>> meet(IndexedBlock<T> block, List<Batch> askers) {
    return LazyIterators.map(
        askers.iterator(), batch -> new BlockProbe<>(block, batch.read(), execution));
  }

  private Iterator<BlockProbe<T>> meetAll(List<Batch> indexed, List<Batch> askers) {
    List<Batch> needed = askers.isEmpty() ? List.of() : indexed;
    return LazyIterators.flatMap(needed.iterator(), batch -> meet(index(batch), askers));
  }

  @Override
  public Iterator<BlockProbe<T>> meetings() {
    return meetAll(
        spool.batches(CopyRole.INDEXED, CopyRole.BOTH),
        spool.batches(CopyRole.ASKING, CopyRole.BOTH));
  }

  /** One way, the indexed copies of a tile either all ask for each other, or none does. */
  @Override
  public Iterator<BlockProbe<T>> pairs() {
    List<Batch> peers = spool.batches(CopyRole.BOTH);
    if (!question.oneWay() || peers.isEmpty()) {
      return meetings();
    }
    return LazyIterators.flatMap(
        IntStream.range(0, peers.size()).iterator(),
        place -> {
          IndexedBlock<T> block = index(peers.get(place));
          List<Batch> askers = new ArrayList<>(peers.subList(place + 1, peers.size()));
          askers.addAll(spool.batches(CopyRole.ASKING));
          BlockProbe<T> own = new BlockProbe<>(block, execution);
          List<Iterator<BlockProbe<T>>> parts =
              List.of(List.of(own).iterator(), meet(block, askers));
          return LazyIterators.flatMap(parts.iterator(), part -> part);
        });
  }

  /** Returns each asker with a bound on its k-th nearest. Any one block gives a true bound. */
  public Iterator<ItemCopy> bounded() {
    List<Batch> indexed = spool.batches(CopyRole.INDEXED, CopyRole.BOTH);
    List<Batch> askers = spool.batches(CopyRole.ASKING, CopyRole.BOTH);
    return indexed.isEmpty()
        ? LazyIterators.flatMap(askers.iterator(), batch -> batch.read().iterator())
        : LazyIterators.flatMap(meetAll(indexed.subList(0, 1), askers), BlockProbe::bounded);
  }

  /** Returns a spanning forest of all the copies, whatever their roles, for each two batches. */
  public Iterator<Link> forest() {
    List<Batch> batches = spool.batches(CopyRole.values());
    List<List<Batch>> unions = new ArrayList<>();
    for (int first = 0; first < batches.size(); first++) {
      for (Batch second : batches.subList(first + 1, batches.size())) {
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
                question,
                union.stream().flatMap(batch -> batch.read().stream()).toList(),
                execution));
  }
}
