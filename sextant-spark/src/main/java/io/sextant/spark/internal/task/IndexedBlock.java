package io.sextant.spark.internal.task;

import io.sextant.internal.cluster.ClusterJob;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.Restrictions;
import io.sextant.join.MatchKeys;
import io.sextant.metric.InvalidObjectException;
import io.sextant.run.Execution;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Indexed copies, whose ids rise with their numbers. Any thread may start a {@link BlockProbe}. */
public final class IndexedBlock<T> {
  final JoinDefinition<T> question;
  private final List<ItemCopy> copies;
  private final long[] numbers;
  private final boolean grouped;
  private final JoinIndex<T> members;

  /** Builds the index that repays so many queries within the radius. There must be a copy. */
  public IndexedBlock(
      JoinDefinition<T> question,
      List<ItemCopy> unsorted,
      long queries,
      double radius,
      Execution execution) {
    this.question = question;
    copies =
        unsorted.stream().sorted(Comparator.comparingLong(copy -> copy.item().number())).toList();
    numbers = copies.stream().mapToLong(copy -> copy.item().number()).toArray();
    grouped = isGrouped(copies);
    try {
      members =
          new JoinIndex<>(
              DecodedList.source(question.measure(), copies),
              restrictions(copies, copies, grouped),
              Math.clamp(queries, 1, Integer.MAX_VALUE),
              question.goal(radius),
              execution);
    } catch (InvalidObjectException fault) {
      throw fault.position() < 0 ? fault : fault.at("item", numbers[(int) fault.position()]);
    }
  }

  /** Returns links that connect the copies just as all their pairs within the radius do. */
  static <T> Iterator<Link> forest(
      JoinDefinition<T> question, List<ItemCopy> copies, Execution execution) {
    int[] firsts =
        new ClusterJob<>(
                DecodedList.source(question.measure(), copies),
                restrictions(copies, copies, isGrouped(copies)),
                question.wanted().radius(),
                execution)
            .firstOfComponents();
    return IntStream.range(0, firsts.length)
        .filter(id -> firsts[id] != id)
        .mapToObj(id ->
            new Link(
                copies.get(firsts[id]).item().number(), copies.get(id).item().number(), Double.NaN))
        .iterator();
  }

  private static boolean isGrouped(List<ItemCopy> copies) {
    return copies.stream().anyMatch(copy -> copy.item().same().length > 0);
  }

  private static Restrictions restrictions(
      List<ItemCopy> left, List<ItemCopy> right, boolean grouped) {
    return Restrictions.NONE.and(
        keysOf(left, grouped), left.size(), keysOf(right, grouped), right.size());
  }

  private static MatchKeys keysOf(List<ItemCopy> copies, boolean grouped) {
    List<List<ByteBuffer>> different =
        IntStream.range(0, copies.getFirst().item().different().length)
            .mapToObj(kind -> column(copies, item -> item.different()[kind]))
            .toList();
    return new MatchKeys(grouped ? column(copies, Item::same) : null, different);
  }

  private static List<ByteBuffer> column(List<ItemCopy> copies, Function<Item, byte[]> key) {
    return copies.stream().map(copy -> ByteBuffer.wrap(key.apply(copy.item()))).toList();
  }

  /** Returns the rows as some askers see them. */
  JoinIndex<T> facing(List<ItemCopy> askers, Execution execution) {
    return members.facing(restrictions(askers, copies, grouped), execution);
  }

  /** Returns the rows as they see each other. */
  JoinIndex<T> facingItself(Execution execution) {
    return members.facing(members.restrictions(), execution);
  }

  /** Returns false for an item that has keys to agree in, when none here has any. */
  boolean admits(Item item) {
    return grouped || item.same().length == 0;
  }

  /** Returns whether an earlier cell has an asker's pairs with a row, whose copies share cells. */
  boolean hasMet(ItemCopy asker, int row) {
    return asker.earlier().length > 0
        && asker.hasMet(copies.get(members.id(row, 0)), question.oneWay());
  }

  List<ItemCopy> copies() {
    return copies;
  }

  long number(int id) {
    return numbers[id];
  }

  /** As {@link Arrays#binarySearch}, for the id of a number. */
  int find(long number) {
    return Arrays.binarySearch(numbers, number);
  }
}
