package io.sextant.spark.internal.task;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.join.Queries;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.run.Execution;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import java.util.Iterator;
import java.util.stream.IntStream;

/** A block joined with itself under a symmetric metric. Each row looks only at later ones. */
final class BlockSelfJoin<T> implements PairSource {
  private final IndexedBlock<T> block;
  private final JoinIndex<T> members;
  private final JoinSearcher<T> finder;
  private final Queries<T> queries;

  BlockSelfJoin(IndexedBlock<T> block, Execution execution) {
    this.block = block;
    members = block.facingItself(execution);
    finder = members.borrowFinder();
    queries = new Queries<>(finder, finder.block(), members.rows(), finder::get);
  }

  @Override
  public long count() {
    long count = 0;
    for (int row = 0; row < members.rows(); row++) {
      NeighbourRows near = finder.later(row, queries.get(row));
      ItemCopy asker = block.copies().get(members.id(row, 0));
      for (int i = 0; i < near.size(); i++) {
        count += block.hasMet(asker, near.row(i)) ? 0 : members.pairs(row, near.row(i));
      }
    }
    return count;
  }

  @Override
  public Iterator<Link> links() {
    return LazyIterators.flatMap(IntStream.range(0, members.rows()).iterator(), this::linksOf);
  }

  private Iterator<Link> linksOf(int row) {
    NeighbourRows near = finder.later(row, queries.get(row));
    return LazyIterators.flatMap(
        IntStream.range(0, near.size() == 0 ? 0 : members.copies(row)).iterator(),
        copy -> {
          int id = members.id(row, copy);
          return new LinkIterator(
              block, members, block.copies().get(id), id, near, other -> other == row ? id + 1 : 0);
        });
  }
}
