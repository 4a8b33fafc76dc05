package io.sextant.spark.internal.join;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction2;

/** A join whose items are shuffled to tiles: once, or for the nearest in pivot space twice. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class TiledRun<T> implements Run<T> {
  /** All that the tasks need. */
  private record Steps<T>(
      Question<T> question, Tiling tiling, Resources resources, Receipts receipts)
      implements Serializable {

    JavaPairRDD<Integer, byte[]> deal(JavaRDD<Copy> copies, Role side, boolean firstRound) {
      return copies.mapPartitionsToPair(part ->
          new Dealer(tiling, question, side, firstRound, resources.blockBytes()).deal(part));
    }

    /** An integer's hash is itself, so each tile is the partition of its number. */
    JavaRDD<byte[]> shuffle(JavaPairRDD<Integer, byte[]> dealt) {
      return dealt.partitionBy(new HashPartitioner(tiling.tiles())).values();
    }

    JavaRDD<Tile<T>> tiles(JavaRDD<byte[]> chunks) {
      return chunks.mapPartitionsWithIndex(
          (tile, part) -> {
            Spool spool = resources.newSpool();
            part.forEachRemaining(bytes -> spool.add(new Chunk(bytes)));
            return start(0, tile, spool);
          },
          false);
    }

    /** Reads the first shuffle again for its indexed copies, which so travel only once. */
    JavaRDD<Tile<T>> secondTiles(JavaRDD<byte[]> first, JavaRDD<byte[]> askers) {
      FlatMapFunction2<Iterator<byte[]>, Iterator<byte[]>, Spool> gather =
          (earlier, later) -> {
            Spool spool = resources.newSpool();
            earlier.forEachRemaining(bytes -> spool.addIfIndexed(new Chunk(bytes)));
            later.forEachRemaining(bytes -> spool.add(new Chunk(bytes)));
            return List.of(spool).iterator();
          };
      return first
          .zipPartitions(askers, gather)
          .mapPartitionsWithIndex((tile, spool) -> start(1, tile, spool.next()), false);
    }

    private Iterator<Tile<T>> start(int round, int tile, Spool spool) {
      receipts.note(round, tile, spool.receivedCopies(), spool.receivedBytes());
      return List.of(new Tile<>(question, spool, Resources.inTask(1))).iterator();
    }
  }

  private final Steps<T> steps;
  private final long rows;
  private final JavaRDD<Tile<T>> tiles;

  TiledRun(Question<T> question, Side left, Side right, Tiling tiling, Resources resources) {
    steps = new Steps<>(question, tiling, resources, new Receipts(left.items().context()));
    rows = left.sample().rows + (question.self() ? 0 : right.sample().rows);
    boolean twice = tiling.takesTwoRounds(question.wanted());
    JavaRDD<Copy> askers = left.items().map(Copy::new);
    JavaRDD<byte[]> first =
        steps.shuffle(
            question.self()
                ? steps.deal(askers, Role.BOTH, twice)
                : steps
                    .deal(askers, Role.ASKING, twice)
                    .union(steps.deal(right.items().map(Copy::new), Role.INDEXED, twice)));
    if (twice) {
      JavaRDD<Copy> bounded = steps.tiles(first).flatMap(Tile::bounded);
      tiles = steps.secondTiles(first, steps.shuffle(steps.deal(bounded, Role.ASKING, false)));
    } else {
      tiles = steps.tiles(first);
    }
  }

  JavaRDD<Link> forest() {
    return tiles.flatMap(Tile::forest);
  }

  @Override
  public JavaRDD<Work<T>> work() {
    return tiles.map(tile -> tile);
  }

  @Override
  public boolean listsAreFinal() {
    return false;
  }

  @Override
  public RunStatistics statistics() {
    return steps.receipts.statistics(
        steps.tiling.layout().strategy(), steps.tiling.tiles(), rows, 0, 0);
  }
}
