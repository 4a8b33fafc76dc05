package io.sextant.spark.internal.join;

import io.sextant.run.Execution;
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

  private final Question<T> question;
  private final Tiling tiling;
  private final long blockBytes;
  private final Path folder;
  private final List<Spool> opened = new ArrayList<>();
  final List<Tile<T>> tiles;

  OnLists(
      Question<T> question,
      List<Item> left,
      List<Item> right,
      Tiling tiling,
      long blockBytes,
      Path folder) {
    this.question = question;
    this.tiling = tiling;
    this.blockBytes = blockBytes;
    this.folder = folder;
    boolean twice = tiling.takesTwoRounds(question.wanted());
    List<Tile<T>> first = newTiles();
    List<Tile<T>> second = newTiles();
    for (Role side : question.self() ? List.of(Role.BOTH) : List.of(Role.ASKING, Role.INDEXED)) {
      new Dealer(tiling, question, side, twice, blockBytes)
          .deal((side == Role.INDEXED ? right : left).stream().map(Copy::new).iterator())
          .forEachRemaining(sent -> {
            first.get(sent._1()).spool().add(new Chunk(sent._2()));
            if (twice) {
              second.get(sent._1()).spool().addIfIndexed(new Chunk(sent._2()));
            }
          });
    }
    if (twice) {
      new Dealer(tiling, question, Role.ASKING, false, blockBytes)
          .deal(Lazy.flatMap(first.iterator(), Tile::bounded))
          .forEachRemaining(sent -> second.get(sent._1()).spool().add(new Chunk(sent._2())));
    }
    tiles = twice ? second : first;
  }

  private List<Tile<T>> newTiles() {
    List<Spool> spools =
        Stream.generate(() ->
                new Spool(blockBytes, () -> folder.resolve(UUID.randomUUID().toString()).toFile()))
            .limit(tiling.tiles())
            .toList();
    opened.addAll(spools);
    return spools.stream().map(spool -> new Tile<>(question, spool, ALONE)).toList();
  }

  long copies() {
    return opened.stream().mapToLong(Spool::receivedCopies).sum();
  }

  double largestShare() {
    return (double) opened.stream().mapToLong(Spool::receivedCopies).max().orElseThrow() / copies();
  }

  static List<Link> pairs(List<? extends Work<?>> tasks, Wanted wanted) {
    return Trial.sorted(
        wanted.byRadius()
            ? all(tasks, Work::links)
            : all(merged(tasks, wanted, false), Shortlist::links));
  }

  static long count(List<? extends Work<?>> tasks, Wanted wanted) {
    return wanted.byRadius()
        ? tasks.stream().mapToLong(Work::count).sum()
        : merged(tasks, wanted, true).stream().mapToLong(list -> list.count(wanted)).sum();
  }

  private static List<Shortlist> merged(
      List<? extends Work<?>> tasks, Wanted wanted, boolean counted) {
    Map<Long, Shortlist> merged = new HashMap<>();
    for (Shortlist list : all(tasks, task -> task.nearest(counted))) {
      merged.merge(list.left(), list, (a, b) -> a.merge(b, wanted));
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
