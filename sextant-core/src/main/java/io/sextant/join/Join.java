package io.sextant.join;

import io.sextant.Search;
import io.sextant.Statistics;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.Joiner;
import io.sextant.internal.join.Matching;
import io.sextant.internal.join.PairRule;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A join that is ready to run; {@link Joins} starts one. Immutable: each setting returns a changed
 * copy, and each method that lists or counts the pairs runs it anew.
 *
 * <p>Pairs come by left id, then by distance, then by right id, whatever the plan and the number of
 * threads. They are found on all cores and handed over on the calling thread, in bounded memory.
 *
 * <p>A run throws what a build and a search of an {@link io.sextant.Index} throw. An object that
 * cannot be measured is called a "query" on the left of two sides, and otherwise an "item".
 */
public final class Join<T> {
  /** A pair that waits for its turn. */
  private record Held(long leftId, long rightId, double distance) {}

  private record Operands<T>(
      List<T> left,
      Ids leftIds,
      JoinInput<T> right,
      boolean self,
      SearchGoal goal,
      boolean oneToOne) {}

  private final Operands<T> sides;
  private final Restrictions restrictions;
  private final Execution execution;
  private final boolean reversed;

  private Join(
      Operands<T> sides, Restrictions restrictions, Execution execution, boolean reversed) {
    this.sides = sides;
    this.restrictions = restrictions;
    this.execution = execution;
    this.reversed = reversed;
  }

  static <T> Join<T> self(JoinInput<T> source, Search search) {
    return of(source.objects(), source.ids(), source, true, search);
  }

  static <T> Join<T> between(List<T> left, JoinInput<T> right, Search search) {
    return of(left, Ids.from(0, left.size()), right, false, search);
  }

  static <T> Join<T> of(
      List<T> left, Ids leftIds, JoinInput<T> right, boolean self, Search search) {
    SearchGoal goal = search.goal(right.config().metric().facts()).forJoin();
    return new Join<>(
        new Operands<>(left, leftIds, right, self, goal, false),
        Restrictions.NONE,
        search.executionOr(right.config().execution()),
        false);
  }

  /**
   * Pairs only objects whose keys are equal, in a self-join. Each key's objects are indexed and
   * searched apart, so this saves work. It replaces an earlier call; for several columns, make each
   * key a list.
   *
   * @param keys one for each object, in the order of the ids; null is a key like any other
   */
  public Join<T> same(List<?> keys) {
    return keys(sameOnly(keys));
  }

  /** As {@link #same(List)}, in a join of two sides. */
  public Join<T> same(List<?> leftKeys, List<?> rightKeys) {
    return keys(sameOnly(leftKeys), sameOnly(rightKeys));
  }

  /**
   * Pairs only objects whose keys are not equal, in a self-join. Keys are as for {@link #same}. Up
   * to five calls add up: a pair must then differ in each.
   */
  public Join<T> different(List<?> keys) {
    return keys(new MatchKeys(null, List.of(keys)));
  }

  /** As {@link #different(List)}, in a join of two sides. */
  public Join<T> different(List<?> leftKeys, List<?> rightKeys) {
    return keys(new MatchKeys(null, List.of(leftKeys)), new MatchKeys(null, List.of(rightKeys)));
  }

  private static MatchKeys sameOnly(List<?> keys) {
    return new MatchKeys(Objects.requireNonNull(keys, "keys"), List.of());
  }

  /** Applies {@link #same(List)} and {@link #different(List)} to all these keys at once. */
  public Join<T> keys(MatchKeys keys) {
    return restricted(true, keys, keys);
  }

  /** As {@link #keys(MatchKeys)}, in a join of two sides. */
  public Join<T> keys(MatchKeys left, MatchKeys right) {
    return restricted(false, left, right);
  }

  private Join<T> restricted(boolean oneList, MatchKeys left, MatchKeys right) {
    if (oneList != sides.self) {
      throw new IllegalArgumentException(
          sides.self ? "a self-join takes one list of keys" : "each side needs a list of keys");
    }
    Restrictions changed =
        restrictions.and(left, sides.left.size(), right, sides.right.objects().size());
    return new Join<>(sides, changed, execution, reversed);
  }

  /** Sets threads, progress and cancellation, in place of the search's, index's or builder's. */
  public Join<T> using(Execution other) {
    return new Join<>(sides, restrictions, Objects.requireNonNull(other, "execution"), reversed);
  }

  /**
   * Swaps the two objects of each pair, and orders the pairs anew. After a join by k, this gives
   * each object's reverse nearest neighbours. Distances stay as they were measured, and keys are
   * still given for the sides as they were. All pairs are held in memory.
   */
  public Join<T> reversed() {
    return new Join<>(sides, restrictions, execution, !reversed);
  }

  /**
   * Lets each object be in one pair at most. The result is that of taking all pairs by distance,
   * then by left id and right id, and keeping each whose objects are both still free. Only a few
   * pairs for each object are held, and the first is handed over once all are decided.
   *
   * @throws IllegalArgumentException for a self-join, or a search with a k
   */
  public Join<T> oneToOne() {
    if (sides.self || sides.goal.k() != SearchGoal.UNLIMITED) {
      throw new IllegalArgumentException(
          "a join one to one has two sides, and goes by a radius or a similarity, with no k");
    }
    return new Join<>(
        new Operands<>(sides.left, sides.leftIds, sides.right, false, sides.goal, true),
        restrictions,
        execution,
        reversed);
  }

  /** Hands over each pair, and returns what the run took. */
  public JoinStatistics forEach(Consumer<? super Pair<T>> consumer) {
    LongFunction<T> first = id -> sides.left.get(sides.leftIds.placeOf(id));
    LongFunction<T> second = id -> sides.right.objects().get(sides.right.ids().placeOf(id));
    LongFunction<T> left = reversed ? second : first;
    LongFunction<T> right = reversed ? first : second;
    Similarity.Scale scale = sides.right.config().similarityScale();
    return forEachIds((leftId, rightId, distance) ->
        consumer.accept(
            new Pair<>(
                leftId, rightId, left.apply(leftId), right.apply(rightId), distance, scale)));
  }

  /** As {@link #forEach}, without fetching the objects. */
  public JoinStatistics forEachIds(PairConsumer consumer) {
    if (reversed) {
      return forEachReversed(consumer);
    } else if (sides.oneToOne) {
      return match((left, right, distance) ->
          consumer.accept(sides.leftIds.get(left), sides.right.ids().get(right), distance));
    }
    Engine<T> engine = unmergedEngine();
    if (engine != null) {
      return bySearching(engine, () -> search(engine, consumer));
    }
    JoinIndex<T> index = index();
    long[] pairs = {0};
    joiner(index)
        .list(
            Joiner.usualCapacity(),
            (partners, leftId) -> {
              for (int rank = 0; rank < partners.size(); rank++) {
                consumer.accept(
                    sides.leftIds.get(leftId),
                    sides.right.ids().get(partners.id(rank)),
                    partners.distance(rank));
              }
              pairs[0] += partners.size();
            });
    return index.statistics(pairs[0]);
  }

  /** Hands over the pairs of a join one to one, by their objects' positions. */
  private JoinStatistics match(PairConsumer consumer) {
    SearchGoal lists = sides.goal.withK(Matching.listLength(sides.left.size()));
    return new Matching<>(sides.left, sides.right, restrictions, lists, execution).run(consumer);
  }

  private JoinStatistics forEachReversed(PairConsumer consumer) {
    List<Held> held = new ArrayList<>();
    JoinStatistics statistics =
        reversed().forEachIds((from, to, distance) -> held.add(new Held(to, from, distance)));
    // The sort is stable, and the new right ids already rise.
    held.sort(Comparator.comparingLong(Held::leftId).thenComparingDouble(Held::distance));
    held.forEach(pair -> consumer.accept(pair.leftId, pair.rightId, pair.distance));
    return statistics;
  }

  private long search(Engine<T> engine, PairConsumer consumer) {
    long[] pairs = {0};
    engine.searchEach(
        sides.left,
        sides.goal,
        execution,
        (hits, left) -> {
          hits.forEach(hit -> consumer.accept(sides.leftIds.get(left), hit.id(), hit.distance()));
          pairs[0] += hits.size();
        });
    return pairs[0];
  }

  /** Returns all the pairs at once. */
  public List<Pair<T>> toList() {
    List<Pair<T>> pairs = new ArrayList<>();
    forEach(pairs::add);
    return pairs;
  }

  /** Counts the pairs without listing them. Equal objects are counted by multiplying. */
  public long count() {
    return countWithStatistics().pairs();
  }

  /** As {@link #count}, and also returns what the run took. */
  public JoinStatistics countWithStatistics() {
    if (sides.oneToOne) {
      return match((_, _, _) -> {});
    }
    Engine<T> engine = unmergedEngine();
    if (engine != null) {
      return bySearching(
          engine, () -> Arrays.stream(engine.countAll(sides.left, sides.goal, execution)).sum());
    }
    JoinIndex<T> index = index();
    return index.statistics(joiner(index).count(_ -> 1));
  }

  /**
   * Hands over the number of pairs of each left object, in the order of their ids, without listing
   * the pairs. A {@linkplain #reversed reversed} join cannot do this.
   */
  public JoinStatistics countEach(LongConsumer consumer) {
    if (reversed) {
      throw new IllegalStateException("a reversed join counts only all of its pairs");
    } else if (sides.oneToOne) {
      BitSet paired = new BitSet();
      JoinStatistics run = match((left, _, _) -> paired.set((int) left));
      IntStream.range(0, sides.left.size())
          .forEach(left -> consumer.accept(paired.get(left) ? 1 : 0));
      return run;
    }
    JoinIndex<T> index = index();
    long[] pairs = {0};
    joiner(index).countEach(consumer.andThen(count -> pairs[0] += count));
    return index.statistics(pairs[0]);
  }

  /**
   * Hands over the rising ids of the left objects that have no pair. In a self-join by radius,
   * those are the objects that are on neither side of any. A search ends at its first hit where it
   * can. A {@linkplain #reversed reversed} join cannot do this.
   *
   * @return what the run took, with one pair for each left object that has any
   */
  public JoinStatistics forEachUnmatched(LongConsumer consumer) {
    if (reversed) {
      throw new IllegalStateException("a reversed join does not list its unmatched objects");
    }
    BitSet matched = new BitSet();
    JoinStatistics run =
        sides.oneToOne ? match((left, _, _) -> matched.set((int) left)) : mark(matched);
    for (int left = matched.nextClearBit(0);
        left < sides.left.size();
        left = matched.nextClearBit(left + 1)) {
      consumer.accept(sides.leftIds.get(left));
    }
    return run;
  }

  private JoinStatistics mark(BitSet matched) {
    SearchGoal any = SearchGoal.EVERYTHING.withRadius(sides.goal.radius());
    JoinIndex<T> index =
        new JoinIndex<>(sides.right, restrictions, sides.left.size(), any, execution);
    if (!sides.self) {
      joiner(index).markMatched(matched);
    } else if (index.symmetric() || sides.goal.k() != SearchGoal.UNLIMITED) {
      Joiner.self(sides.left, index, false).markMatched(matched);
    } else {
      // Only the search from the earlier object shows that the later one has a pair.
      joiner(index)
          .list(
              Joiner.usualCapacity(),
              (partners, left) -> {
                for (int rank = 0; rank < partners.size(); rank++) {
                  matched.set(left);
                  matched.set(partners.id(rank));
                }
              });
    }
    return index.statistics(matched.cardinality());
  }

  private JoinIndex<T> index() {
    return new JoinIndex<>(sides.right, restrictions, sides.left.size(), sides.goal, execution);
  }

  private Joiner<T> joiner(JoinIndex<T> index) {
    return sides.self
        ? Joiner.self(sides.left, index)
        : new Joiner<>(sides.left, index, PairRule.ANY, false);
  }

  /** Returns the right side's engine if plain searches can save merging its segments. */
  private @Nullable Engine<T> unmergedEngine() {
    Supplier<Engine<T>> built = sides.right.built();
    Engine<T> engine = built == null ? null : built.get();
    boolean plain = !sides.self && restrictions.equals(Restrictions.NONE);
    return engine != null && plain && !engine.isWhole() ? engine : null;
  }

  private static JoinStatistics bySearching(Engine<?> engine, LongSupplier searches) {
    long started = System.nanoTime();
    long pairs = searches.getAsLong();
    Duration time = Duration.ofNanos(System.nanoTime() - started);
    Statistics work = engine.statistics();
    return new JoinStatistics(
        pairs, work.plan(), work.bytes(), 0, work.searchDistanceCalls(), Duration.ZERO, time);
  }
}
