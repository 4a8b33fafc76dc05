package io.sextant.spark.internal.task;

import io.sextant.internal.join.Joiner;
import io.sextant.internal.join.PairRule;
import io.sextant.internal.join.Partners;
import io.sextant.run.Execution;
import io.sextant.spark.internal.item.ContentKey;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins some copies, the queries, with an indexed block. Its result is read once, in one way. */
public final class BlockProbe<T> implements PairRule {
  private final IndexedBlock<T> block;
  private final JoinDefinition<T> definition;
  private final List<ItemCopy> queries;
  private final boolean ownCopies;
  private final Execution execution;

  public BlockProbe(IndexedBlock<T> block, List<ItemCopy> queries, Execution execution) {
    this(block, queries, false, execution);
  }

  /** Joins a block with itself by radius, under a symmetric metric, and finds each pair once. */
  BlockProbe(IndexedBlock<T> block, Execution execution) {
    this(block, block.copies, true, execution);
  }

  private BlockProbe(
      IndexedBlock<T> block, List<ItemCopy> queries, boolean ownCopies, Execution execution) {
    this.block = block;
    this.queries = queries;
    this.ownCopies = ownCopies;
    this.execution = execution;
    definition = block.definition;
  }

  private Joiner<T> joiner() {
    return ownCopies
        ? block.index.selfJoin(this, execution)
        : block.index.probe(IndexedBlock.itemsOf(queries), this, execution);
  }

  @Override
  public int firstRight(int left) {
    if (!definition.looksAhead()) {
      return 0;
    }
    int found = Arrays.binarySearch(block.numbers, position(left));
    return found < 0 ? ~found : found + 1;
  }

  @Override
  public int itself(int left) {
    boolean mayBeHere = definition.self() && !definition.limits().byRadius();
    return mayBeHere ? Math.max(-1, Arrays.binarySearch(block.numbers, position(left))) : -1;
  }

  @Override
  public double radius(int left) {
    return queries.get(left).bound();
  }

  /** Drops the pairs that an earlier cell has found. Equal items lie in the same cells. */
  @Override
  public @Nullable IntPredicate dropped(int left) {
    ItemCopy query = queries.get(left);
    return query.earlier().length == 0
        ? null
        : right -> query.sharesEarlierCell(block.copies.get(right), definition.oneWay());
  }

  @Override
  public long position(int left) {
    return queries.get(left).item().number();
  }

  /** Queries with equal objects and keys have equally many partners, so one stands for them all. */
  long count() {
    if (ownCopies || definition.looksAhead()) {
      return joiner().count(_ -> 1);
    }
    Map<ContentKey, Long> equal = new LinkedHashMap<>();
    queries.forEach(query -> equal.merge(new ContentKey(query), 1L, Long::sum));
    List<ItemCopy> distinct = equal.keySet().stream().map(ContentKey::copy).toList();
    List<Long> times = List.copyOf(equal.values());
    return new BlockProbe<>(block, distinct, execution).joiner().count(times::get);
  }

  Iterator<Link> links() {
    return LazyIterators.flatMap(
        joiner().partners(),
        partners ->
            partners.size() == 0
                ? Collections.emptyIterator()
                : IntStream.range(0, partners.size())
                    .mapToObj(rank -> link(partners, rank))
                    .iterator());
  }

  private Link link(Partners partners, int rank) {
    long own = position(partners.left());
    long other = block.numbers[partners.id(rank)];
    return definition.oneWay() && other < own
        ? new Link(other, own, partners.distance(rank))
        : new Link(own, other, partners.distance(rank));
  }

  /** Returns each query's nearest in this block, as numbers or only {@code counted}. */
  Iterator<NearestList> nearest(boolean counted) {
    Iterator<Partners> found = counted ? joiner().tallies() : joiner().partners();
    return LazyIterators.map(
        queries.iterator(),
        query ->
            NearestList.of(query.item().number(), found.next(), counted ? null : block.numbers));
  }

  /** Returns the queries, each bounded by its k-th nearest in this block. */
  public Iterator<ItemCopy> bounded() {
    Iterator<NearestList> lists = nearest(true);
    return LazyIterators.map(
        queries.iterator(),
        query ->
            new ItemCopy(
                query.item(), ItemCopy.NO_CELLS, lists.next().kthDistance(definition.limits())));
  }
}
