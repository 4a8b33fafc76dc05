package io.sextant.spark.internal.task;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.join.Queries;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatches;
import io.sextant.metric.InvalidObjectException;
import io.sextant.run.Execution;
import io.sextant.spark.internal.item.ContentKey;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Some copies asking a block, one after another. Only the latest one's near rows are held. */
public final class BlockProbe<T> implements PairSource {
  private static final NeighbourRows NOBODY =
      new NeighbourRows() {
        @Override
        public int size() {
          return 0;
        }

        @Override
        public int row(int place) {
          throw new IndexOutOfBoundsException(place);
        }

        @Override
        public double distance(int place) {
          throw new IndexOutOfBoundsException(place);
        }
      };

  private final IndexedBlock<T> block;
  private final JoinDefinition<T> question;
  private final List<ItemCopy> askers;
  private final JoinIndex<T> members;
  private final JoinSearcher<T> finder;
  private final Queries<T> queries;
  private final RowMatches matches = new RowMatches();

  public BlockProbe(IndexedBlock<T> block, List<ItemCopy> askers, Execution execution) {
    this.block = block;
    this.askers = askers;
    question = block.question;
    members = block.facing(askers, execution);
    finder = members.borrowFinder();
    queries =
        new Queries<>(
            finder,
            finder.block(),
            askers.size(),
            id -> question.measure().decode(askers.get(id).item().object()));
  }

  private Iterator<Integer> ids() {
    return IntStream.range(0, askers.size()).iterator();
  }

  /** Returns the first of the block's ids that an asker may be paired with. */
  private int leastId(int id) {
    if (!question.looksAhead()) {
      return 0;
    }
    int found = block.find(askers.get(id).item().number());
    return found < 0 ? ~found : found + 1;
  }

  private NeighbourRows search(int id, int leastId) {
    ItemCopy asker = askers.get(id);
    T query = queries.get(id);
    int group = members.restrictions().group(id);
    if (group < 0 || !block.admits(asker.item())) {
      return NOBODY;
    }
    IntUnaryOperator allowed = row -> members.copiesFrom(row, leastId, id);
    try {
      return finder.within(
          asker.bound(),
          query,
          group,
          leastId > 0 || members.restrictions().hasLabels() ? allowed : null);
    } catch (InvalidObjectException fault) {
      throw fault.at("query", asker.item().number());
    }
  }

  /** Askers with equal objects and keys have equally many partners, so one asks for them all. */
  @Override
  public long count() {
    if (question.looksAhead()) {
      return IntStream.range(0, askers.size()).mapToLong(this::countOf).sum();
    }
    Map<ContentKey, Long> twins = new LinkedHashMap<>();
    askers.forEach(asker -> twins.merge(new ContentKey(asker), 1L, Long::sum));
    BlockProbe<T> once =
        new BlockProbe<>(
            block,
            twins.keySet().stream().map(ContentKey::copy).toList(),
            members.workers().execution());
    long total = 0;
    int id = 0;
    for (long times : twins.values()) {
      total += times * once.countOf(id++);
    }
    return total;
  }

  private long countOf(int id) {
    int leastId = leastId(id);
    NeighbourRows near = search(id, leastId);
    long count = 0;
    for (int i = 0; i < near.size(); i++) {
      count +=
          block.hasMet(askers.get(id), near.row(i))
              ? 0
              : members.copiesFrom(near.row(i), leastId, id);
    }
    return count;
  }

  @Override
  public Iterator<Link> links() {
    return LazyIterators.flatMap(
        ids(),
        id -> {
          int leastId = leastId(id);
          return new LinkIterator(
              block, members, askers.get(id), id, search(id, leastId), _ -> leastId);
        });
  }

  /** Returns each asker's nearest in this block, as numbers or only {@code counted}. */
  Iterator<NearestList> nearest(boolean counted) {
    return LazyIterators.map(ids(), id -> nearestOf(id, counted));
  }

  /** Returns the askers, each bounded by its k-th nearest in this block. */
  public Iterator<ItemCopy> bounded() {
    return LazyIterators.map(
        ids(),
        id ->
            new ItemCopy(
                askers.get(id).item(),
                ItemCopy.NO_CELLS,
                nearestOf(id, true).kthDistance(question.wanted())));
  }

  private NearestList nearestOf(int id, boolean counted) {
    ItemCopy asker = askers.get(id);
    // Keys that must differ leave an item out of its own partners already.
    int ownId =
        question.self() && !members.restrictions().hasLabels()
            ? block.find(asker.item().number())
            : -1;
    NeighbourRows near = search(id, 0);
    matches.start();
    for (int i = 0; i < near.size(); i++) {
      int row = near.row(i);
      int own = ownId >= 0 && members.rowOf(ownId) == row ? 1 : 0;
      long partners =
          block.hasMet(asker, row)
              ? 0
              : Math.min(members.copiesFrom(row, 0, id) - own, question.wanted().most());
      if (counted && partners > 0) {
        matches.add(row, partners, near.distance(i));
      }
      for (int copy = 0; !counted && partners > 0; copy++) {
        copy = members.nextAllowed(row, copy, id);
        if (members.id(row, copy) != ownId) {
          matches.add(row, block.number(members.id(row, copy)), near.distance(i));
          partners--;
        }
      }
    }
    return NearestList.of(asker.item().number(), counted, matches, question.wanted());
  }
}
