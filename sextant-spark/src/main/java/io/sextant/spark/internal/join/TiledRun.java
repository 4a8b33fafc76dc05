package io.sextant.spark.internal.join;

import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.item.Spool;
import io.sextant.spark.internal.plan.TilePartitioner;
import io.sextant.spark.internal.plan.Tiling;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.TaskJoin;
import io.sextant.spark.internal.task.TileJoin;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction2;

/** A join whose items are shuffled to tiles: once, or for the nearest in pivot space twice. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class TiledRun<T> implements JoinRun<T> {
  /** All that the tasks need. */
  private record Steps<T>(
      JoinDefinition<T> question, Tiling tiling, Resources resources, TaskCounters receipts)
      implements Serializable {

    JavaPairRDD<Integer, byte[]> deal(JavaRDD<ItemCopy> copies, CopyRole side, boolean firstRound) {
      return copies.mapPartitionsToPair(part ->
          new TilePartitioner(tiling, question, side, firstRound, resources.blockBytes())
              .deal(part));
    }

    /** An integer's hash is itself, so each tile is the partition of its number. */
    JavaRDD<byte[]> shuffle(JavaPairRDD<Integer, byte[]> dealt) {
      return dealt.partitionBy(new HashPartitioner(tiling.tiles())).values();
    }

    JavaRDD<TileJoin<T>> tiles(JavaRDD<byte[]> chunks) {
      return chunks.mapPartitionsWithIndex(
          (tile, part) -> {
            Spool spool = resources.newSpool();
            part.forEachRemaining(bytes -> spool.add(new ItemChunk(bytes)));
            return start(0, tile, spool);
          },
          false);
    }

    /** Reads the first shuffle again for its indexed copies, which so travel only once. */
    JavaRDD<TileJoin<T>> secondTiles(JavaRDD<byte[]> first, JavaRDD<byte[]> askers) {
      FlatMapFunction2<Iterator<byte[]>, Iterator<byte[]>, Spool> gather =
          (earlier, later) -> {
            Spool spool = resources.newSpool();
            earlier.forEachRemaining(bytes -> spool.addIfIndexed(new ItemChunk(bytes)));
            later.forEachRemaining(bytes -> spool.add(new ItemChunk(bytes)));
            return List.of(spool).iterator();
          };
      return first
          .zipPartitions(askers, gather)
          .mapPartitionsWithIndex((tile, spool) -> start(1, tile, spool.next()), false);
    }

    private Iterator<TileJoin<T>> start(int round, int tile, Spool spool) {
      receipts.note(round, tile, spool.receivedCopies(), spool.receivedBytes());
      return List.of(new TileJoin<>(question, spool, Resources.inTask(1))).iterator();
    }
  }

  private final Steps<T> steps;
  private final long rows;
  private final JavaRDD<TileJoin<T>> tiles;

  TiledRun(
      JoinDefinition<T> question,
      SampledSide left,
      SampledSide right,
      Tiling tiling,
      Resources resources) {
    steps = new Steps<>(question, tiling, resources, new TaskCounters(left.items().context()));
    rows = left.sample().rows + (question.self() ? 0 : right.sample().rows);
    boolean twice = tiling.takesTwoRounds(question.wanted());
    JavaRDD<ItemCopy> askers = left.items().map(ItemCopy::new);
    JavaRDD<byte[]> first =
        steps.shuffle(
            question.self()
                ? steps.deal(askers, CopyRole.BOTH, twice)
                : steps
                    .deal(askers, CopyRole.ASKING, twice)
                    .union(steps.deal(right.items().map(ItemCopy::new), CopyRole.INDEXED, twice)));
    if (twice) {
      JavaRDD<ItemCopy> bounded = steps.tiles(first).flatMap(TileJoin::bounded);
      tiles = steps.secondTiles(first, steps.shuffle(steps.deal(bounded, CopyRole.ASKING, false)));
    } else {
      tiles = steps.tiles(first);
    }
  }

  JavaRDD<Link> forest() {
    return tiles.flatMap(TileJoin::forest);
  }

  @Override
  public JavaRDD<TaskJoin<T>> work() {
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
