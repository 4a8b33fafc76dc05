package io.sextant.spark.internal.join;

import io.sextant.run.Execution;
import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.item.Spool;
import io.sextant.spark.internal.plan.TilePartitioner;
import io.sextant.spark.internal.plan.Tiling;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import io.sextant.spark.internal.task.NearestList;
import io.sextant.spark.internal.task.TaskJoin;
import io.sextant.spark.internal.task.TileJoin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs the tasks of a tiled join one after another, with lists in place of Spark's shuffles. */
final class OnLists<T> implements AutoCloseable {
  static final Execution ALONE = Execution.defaults().withThreads(1);

  private final JoinDefinition<T> definition;
  private final Tiling tiling;
  private final long blockBytes;
  private final Path folder;
  private final List<Spool> opened = new ArrayList<>();
  final List<TileJoin<T>> tiles;

  OnLists(
      JoinDefinition<T> definition,
      List<Item> left,
      List<Item> right,
      Tiling tiling,
      long blockBytes,
      Path folder) {
    this.definition = definition;
    this.tiling = tiling;
    this.blockBytes = blockBytes;
    this.folder = folder;
    boolean twice = tiling.takesTwoRounds(definition.limits());
    List<TileJoin<T>> first = newTiles();
    List<TileJoin<T>> second = newTiles();
    for (CopyRole side :
        definition.self() ? List.of(CopyRole.BOTH) : List.of(CopyRole.QUERY, CopyRole.INDEXED)) {
      new TilePartitioner(tiling, definition, side, twice, blockBytes)
          .partition(
              (side == CopyRole.INDEXED ? right : left).stream().map(ItemCopy::new).iterator())
          .forEachRemaining(sent -> {
            first.get(sent._1()).spool().add(new ItemChunk(sent._2()));
            if (twice) {
              second.get(sent._1()).spool().addIfIndexed(new ItemChunk(sent._2()));
            }
          });
    }
    if (twice) {
      new TilePartitioner(tiling, definition, CopyRole.QUERY, false, blockBytes)
          .partition(LazyIterators.flatMap(first.iterator(), TileJoin::bounded))
          .forEachRemaining(sent -> second.get(sent._1()).spool().add(new ItemChunk(sent._2())));
    }
    tiles = twice ? second : first;
  }

  private List<TileJoin<T>> newTiles() {
    List<Spool> spools =
        Stream.generate(() ->
                new Spool(blockBytes, () -> folder.resolve(UUID.randomUUID().toString()).toFile()))
            .limit(tiling.tiles())
            .toList();
    opened.addAll(spools);
    return spools.stream().map(spool -> new TileJoin<>(definition, spool, ALONE)).toList();
  }

  long copies() {
    return opened.stream().mapToLong(Spool::receivedCopies).sum();
  }

  double largestShare() {
    return (double) opened.stream().mapToLong(Spool::receivedCopies).max().orElseThrow() / copies();
  }

  static List<Link> pairs(List<? extends TaskJoin<?>> tasks, JoinLimits limits) {
    return Trial.sorted(
        limits.byRadius()
            ? all(tasks, TaskJoin::links)
            : all(merged(tasks, limits, false), NearestList::links));
  }

  static long count(List<? extends TaskJoin<?>> tasks, JoinLimits limits) {
    return limits.byRadius()
        ? tasks.stream().mapToLong(TaskJoin::count).sum()
        : merged(tasks, limits, true).stream().mapToLong(list -> list.count(limits)).sum();
  }

  private static List<NearestList> merged(
      List<? extends TaskJoin<?>> tasks, JoinLimits limits, boolean counted) {
    Map<Long, NearestList> merged = new HashMap<>();
    for (NearestList list : all(tasks, task -> task.nearest(counted))) {
      merged.merge(list.left(), list, (a, b) -> a.merge(b, limits));
    }
    return List.copyOf(merged.values());
  }

  static <A, B> List<B> all(List<A> parts, Function<A, Iterator<B>> step) {
    List<B> all = new ArrayList<>();
    parts.forEach(part -> step.apply(part).forEachRemaining(all::add));
    return all;
  }

  @Override
  public void close() {
    opened.forEach(Spool::close);
  }
}
