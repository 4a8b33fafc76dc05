package io.sextant.spark.internal.join;

import io.sextant.run.Execution;
import io.sextant.spark.internal.join.Spool.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The work on one tile. However much it got, it holds one block and one batch of askers. */
record Tile<T>(Question<T> question, Spool spool, Execution execution) implements Work<T> {
  private Block<T> index(Batch batch) {
    long queries = spool.count(Role.ASKING, Role.BOTH);
    return new Block<>(question, batch.read(), queries, question.wanted().radius(), execution);
  }

  private Iterator<Meeting<T>> meet(Block<T> block, List<Batch> askers) {
    return Lazy.map(askers.iterator(), batch -> new Meeting<>(block, batch.read(), execution));
  }

  private Iterator<Meeting<T>> meetAll(List<Batch> indexed, List<Batch> askers) {
    List<Batch> needed = askers.isEmpty() ? List.of() : indexed;
    return Lazy.flatMap(needed.iterator(), batch -> meet(index(batch), askers));
  }

  @Override
  public Iterator<Meeting<T>> meetings() {
    return meetAll(spool.batches(Role.INDEXED, Role.BOTH), spool.batches(Role.ASKING, Role.BOTH));
  }

  /** One way, the indexed copies of a tile either all ask for each other, or none does. */
  @Override
  public Iterator<? extends Pairs> pairs() {
    List<Batch> peers = spool.batches(Role.BOTH);
    if (!question.oneWay() || peers.isEmpty()) {
      return meetings();
    }
    return Lazy.flatMap(
        IntStream.range(0, peers.size()).iterator(),
        place -> {
          Block<T> block = index(peers.get(place));
          List<Batch> askers = new ArrayList<>(peers.subList(place + 1, peers.size()));
          askers.addAll(spool.batches(Role.ASKING));
          List<Iterator<? extends Pairs>> parts =
              List.of(List.of(new Peers<>(block, execution)).iterator(), meet(block, askers));
          return Lazy.flatMap(parts.iterator(), part -> Lazy.map(part, pairs -> (Pairs) pairs));
        });
  }

  /** Returns each asker with a bound on its k-th nearest. Any one block gives a true bound. */
  Iterator<Copy> bounded() {
    List<Batch> indexed = spool.batches(Role.INDEXED, Role.BOTH);
    List<Batch> askers = spool.batches(Role.ASKING, Role.BOTH);
    return indexed.isEmpty()
        ? Lazy.flatMap(askers.iterator(), batch -> batch.read().iterator())
        : Lazy.flatMap(meetAll(indexed.subList(0, 1), askers), Meeting::bounded);
  }

  /** Returns a spanning forest of all the copies, whatever their roles, for each two batches. */
  Iterator<Link> forest() {
    List<Batch> batches = spool.batches(Role.values());
    List<List<Batch>> unions = new ArrayList<>();
    for (int first = 0; first < batches.size(); first++) {
      for (Batch second : batches.subList(first + 1, batches.size())) {
        unions.add(List.of(batches.get(first), second));
      }
    }
    if (batches.size() == 1) {
      unions.add(batches);
    }
    return Lazy.flatMap(
        unions.iterator(),
        union ->
            Block.forest(
                question,
                union.stream().flatMap(batch -> batch.read().stream()).toList(),
                execution));
  }
}
