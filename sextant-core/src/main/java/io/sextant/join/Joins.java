package io.sextant.join;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.JoinInput;
import io.sextant.metric.Metric;
import java.util.Collection;

/**
 * Starts joins, which find all the close pairs exactly.
 *
 * {@snippet :
 * Joins.within(words, 1).forEach(pair -> System.out.println(pair.left() + " " + pair.right()));
 * long links = Joins.between(ours, theirs, Metrics.levenshtein(), Search.within(2)).count();
 * }
 *
 * <p>A self-join by radius or similarity gives each pair once, with the earlier id on the left.
 * With a k, it gives each object's nearest <em>other</em> objects, so a pair may come both ways.
 * The distance is always {@code metric.distance(left, right)}, also if the measure is asymmetric.
 *
 * <p>{@link Search#among} restricts the right side, or both sides of a self-join. Lists of keys for
 * that side then have an entry for each allowed object.
 *
 * <p>Given plain collections, a join builds only as much of an index as saves time, each time it
 * runs.
 */
public final class Joins {
  private Joins() {}

  /** Pairs the objects of an index that are at most {@code radius} apart. */
  public static <T> Join<T> within(Index<T> index, double radius) {
    return self(index, Search.within(radius));
  }

  /** Pairs the items that are at most {@code radius} apart. */
  public static <T> Join<T> within(Collection<? extends T> items, Metric<T> metric, double radius) {
    return self(items, metric, Search.within(radius));
  }

  /** Pairs each object of an index with its {@code k} nearest others. */
  public static <T> Join<T> nearest(Index<T> index, int k) {
    return self(index, Search.nearest(k));
  }

  /**
   * Pairs each object with the others that have it among their {@code k} nearest: {@link #nearest},
   * {@linkplain Join#reversed reversed}.
   */
  public static <T> Join<T> reverseNearest(Index<T> index, int k) {
    return nearest(index, k).reversed();
  }

  /** Joins an index with itself. */
  public static <T> Join<T> self(Index<T> index, Search search) {
    return Join.self(index.joinInput().among(search.allowedIds()), ofAll(search));
  }

  /** Joins the items with themselves. */
  public static <T> Join<T> self(Collection<? extends T> items, Metric<T> metric, Search search) {
    return self(items, Index.builder(metric), search);
  }

  /** Joins the items with themselves, under a builder's settings. */
  public static <T> Join<T> self(
      Collection<? extends T> items, IndexBuilder<T> builder, Search search) {
    return Join.self(builder.joinInput(items).among(search.allowedIds()), ofAll(search));
  }

  /** Pairs each left item with what {@code search} finds for it on the right. */
  public static <T> Join<T> between(Collection<? extends T> left, Index<T> right, Search search) {
    return Join.between(
        right.cleaning().applyAll(Engine.copy(left, "query")),
        right.joinInput().among(search.allowedIds()),
        ofAll(search));
  }

  /** Pairs each left object with what {@code search} finds for it, under the right's metric. */
  public static <T> Join<T> between(Index<T> left, Index<T> right, Search search) {
    if (!left.cleaning().isNone() && !left.cleaning().agreesWith(right.cleaning())) {
      throw new IllegalArgumentException(
          "the left index ignores case or cleans its text, and the right one does not in the same way; build them alike");
    }
    JoinInput<T> queries = left.joinInput();
    return Join.of(
        right.cleaning().applyAll(queries.objects()),
        queries.ids(),
        right.joinInput().among(search.allowedIds()),
        false,
        ofAll(search));
  }

  /** Pairs each left item with what {@code search} finds for it among the right items. */
  public static <T> Join<T> between(
      Collection<? extends T> left,
      Collection<? extends T> right,
      Metric<T> metric,
      Search search) {
    return between(left, right, Index.builder(metric), search);
  }

  /** As the same with a metric, under a builder's settings for the right items. */
  public static <T> Join<T> between(
      Collection<? extends T> left,
      Collection<? extends T> right,
      IndexBuilder<T> builder,
      Search search) {
    return Join.between(
        Engine.copy(left, "query"),
        builder.joinInput(right).among(search.allowedIds()),
        ofAll(search));
  }

  /** Returns the search without its allowed ids, for a side that holds only those. */
  private static Search ofAll(Search search) {
    return search.allowedIds() == null ? search : search.accepting(null);
  }
}
