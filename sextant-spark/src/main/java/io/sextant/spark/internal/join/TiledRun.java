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
  private record TileSteps<T>(
      JoinDefinition<T> definition, Tiling tiling, Resources resources, TaskCounters counters)
      implements Serializable {

    JavaPairRDD<Integer, byte[]> partition(
        JavaRDD<ItemCopy> copies, CopyRole side, boolean firstRound) {
      return copies.mapPartitionsToPair(part ->
          new TilePartitioner(tiling, definition, side, firstRound, resources.blockBytes())
              .partition(part));
    }

    /** An integer's hash is itself, so each tile is the partition of its number. */
    JavaRDD<byte[]> shuffle(JavaPairRDD<Integer, byte[]> partitioned) {
      return partitioned.partitionBy(new HashPartitioner(tiling.tiles())).values();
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

    /** Reads the first shuffle again for its indexed copies, so that they are shuffled once. */
    JavaRDD<TileJoin<T>> secondTiles(JavaRDD<byte[]> first, JavaRDD<byte[]> queries) {
      FlatMapFunction2<Iterator<byte[]>, Iterator<byte[]>, Spool> gather =
          (earlier, later) -> {
            Spool spool = resources.newSpool();
            earlier.forEachRemaining(bytes -> spool.addIfIndexed(new ItemChunk(bytes)));
            later.forEachRemaining(bytes -> spool.add(new ItemChunk(bytes)));
            return List.of(spool).iterator();
          };
      return first
          .zipPartitions(queries, gather)
          .mapPartitionsWithIndex((tile, spool) -> start(1, tile, spool.next()), false);
    }

    private Iterator<TileJoin<T>> start(int round, int tile, Spool spool) {
      counters.note(round, tile, spool.receivedCopies(), spool.receivedBytes());
      return List.of(new TileJoin<>(definition, spool, Resources.inTask(1))).iterator();
    }
  }

  private final TileSteps<T> steps;
  private final long rows;
  private final JavaRDD<TileJoin<T>> tiles;

  TiledRun(
      JoinDefinition<T> definition,
      SampledSide left,
      SampledSide right,
      Tiling tiling,
      Resources resources) {
    steps =
        new TileSteps<>(definition, tiling, resources, new TaskCounters(left.items().context()));
    rows = left.sample().rows + (definition.self() ? 0 : right.sample().rows);
    boolean twice = tiling.takesTwoRounds(definition.limits());
    JavaRDD<ItemCopy> queries = left.items().map(ItemCopy::new);
    JavaPairRDD<Integer, byte[]> sent =
        steps.partition(queries, definition.self() ? CopyRole.BOTH : CopyRole.QUERY, twice);
    if (!definition.self()) {
      sent = sent.union(steps.partition(right.items().map(ItemCopy::new), CopyRole.INDEXED, twice));
    }
    JavaRDD<byte[]> first = steps.shuffle(sent);
    if (twice) {
      JavaRDD<ItemCopy> bounded = steps.tiles(first).flatMap(TileJoin::bounded);
      tiles =
          steps.secondTiles(first, steps.shuffle(steps.partition(bounded, CopyRole.QUERY, false)));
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
    return steps.counters.statistics(
        steps.tiling.layout().strategy(), steps.tiling.tiles(), rows, 0, 0);
  }
}
