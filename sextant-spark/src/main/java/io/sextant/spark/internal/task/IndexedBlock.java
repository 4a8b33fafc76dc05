package io.sextant.spark.internal.task;

import io.sextant.internal.distributed.BlockIndex;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import io.sextant.run.Execution;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Indexed copies, whose ids rise with their numbers. Any thread may start a {@link BlockProbe}. */
public final class IndexedBlock<T> {
  final JoinDefinition<T> definition;
  final List<ItemCopy> copies;
  final long[] numbers;
  final BlockIndex<T> index;

  /** Builds the index that suits so many queries. There must be a copy. */
  public IndexedBlock(
      JoinDefinition<T> definition, List<ItemCopy> unsorted, long queries, Execution execution) {
    this.definition = definition;
    copies =
        unsorted.stream().sorted(Comparator.comparingLong(copy -> copy.item().number())).toList();
    numbers = copies.stream().mapToLong(copy -> copy.item().number()).toArray();
    PortableMetric<T> measure = definition.measure();
    try {
      SearchGoal goal = definition.limits().goal();
      index =
          new BlockIndex<>(
              measure.metric(), measure::decode, itemsOf(copies), queries, goal, execution);
    } catch (InvalidObjectException fault) {
      throw fault.position() < 0 ? fault : fault.at("item", numbers[(int) fault.position()]);
    }
  }

  /** Returns links that connect the copies just as all their pairs within the radius do. */
  static <T> Iterator<Link> forest(
      JoinDefinition<T> definition, List<ItemCopy> copies, Execution execution) {
    List<Item> items = itemsOf(copies);
    PortableMetric<T> measure = definition.measure();
    int[] firsts =
        BlockIndex.components(
            measure.metric(), measure::decode, items, definition.limits().radius(), execution);
    return IntStream.range(0, firsts.length)
        .filter(id -> firsts[id] != id)
        .mapToObj(
            id -> new Link(items.get(firsts[id]).number(), items.get(id).number(), Double.NaN))
        .iterator();
  }

  static List<Item> itemsOf(List<ItemCopy> copies) {
    return copies.stream().map(ItemCopy::item).toList();
  }
}
