package io.sextant.internal.join;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.JoinStatistics;
import io.sextant.join.PairConsumer;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs two sides one to one: as if all pairs were taken by distance, left id and right id, and
 * each were kept whose objects are both still free. It holds only a short list of {@link Choices}
 * for each object.
 *
 * <p>The left objects wait in a heap, each under a lower bound for its nearest free partner. The
 * one on top is paired if its bound is that partner's distance, and searches again if its list is
 * used up. Where many want the same few partners, that could repeat for each new pair. So after a
 * few searches an object starts a nearest-neighbour chain instead, which takes at most three
 * searches for a pair: two objects that are each other's nearest are a pair of the result, whatever
 * comes before them.
 */
public final class Matching<T> {
  private static final int SHORTEST_LIST = 4;
  private static final int LONGEST_LIST = 16;
  private static final int SEARCHES_BEFORE_CHAIN = 4;

  private final List<T> left;
  private final JoinInput<T> right;
  private final Restrictions restrictions;
  private final SearchGoal goal;
  private final Execution execution;
  private final long started = System.nanoTime();

  /** The objects that are paired, or on the left also those that never can be. */
  private final BitSet leftDone = new BitSet();

  private final BitSet rightDone = new BitSet();
  private final Choices<T> ofLeft;
  private @Nullable Choices<T> ofRight;
  private final DistanceHeap waiting;
  private final byte[] searches;
  private final int[] partners;
  private final double[] distances;
  private int freeLeft;
  private int freeRight;
  private boolean pairing;

  /** Returns the length of the lists for so many objects, which the heap's size limits. */
  public static int listLength(int objects) {
    return Math.clamp(Joiner.usualCapacity() / Math.max(1, objects), SHORTEST_LIST, LONGEST_LIST);
  }

  /**
   * Indexes the right side. Call it on the thread that will run it.
   *
   * @param goal has the radius, and as its k the length of the lists
   */
  public Matching(
      List<T> left,
      JoinInput<T> right,
      Restrictions restrictions,
      SearchGoal goal,
      Execution execution) {
    this.left = left;
    this.right = right;
    this.restrictions = restrictions;
    this.goal = goal;
    // The many short loops after the first search show as one stage.
    this.execution =
        execution.withProgress((stage, done, total) -> {
          if (pairing) {
            execution.progress().update("pairing", left.size() - freeLeft, left.size());
          } else {
            execution.progress().update(stage, done, total);
          }
        });
    ofLeft = new Choices<>(left, right, restrictions, goal, this.execution, rightDone);
    freeLeft = left.size();
    freeRight = right.objects().size();
    waiting = new DistanceHeap(freeLeft);
    searches = new byte[freeLeft];
    partners = new int[freeLeft];
    Arrays.fill(partners, -1);
    distances = new double[freeLeft];
  }

  /** Finds the pairs, and then hands them over by left position. */
  public JoinStatistics run(PairConsumer consumer) {
    ofLeft.search(IntStream.range(0, left.size()).toArray());
    pairing = true;
    for (int id = 0; id < left.size(); id++) {
      if (ofLeft.first(id) < 0) {
        finish(id);
      } else {
        waiting.add(ofLeft.bound(id), id);
      }
    }
    while (!waiting.isEmpty() && freeRight > 0) {
      step();
    }
    for (int id = 0; id < partners.length; id++) {
      if (partners[id] >= 0) {
        ofLeft.index().workers().checkCancelled();
        consumer.accept(id, partners[id], distances[id]);
      }
    }
    return statistics();
  }

  private void step() {
    int id = waiting.leastId();
    if (leftDone.get(id)) {
      waiting.poll();
    } else if (!ofLeft.needsSearch(id) && ofLeft.first(id) < 0) {
      finish(id);
    } else if (ofLeft.bound(id) > waiting.leastDistance()) {
      waiting.raiseLeast(ofLeft.bound(id));
    } else if (ofLeft.first(id) >= 0) {
      pair(id);
    } else if (searches[id] < SEARCHES_BEFORE_CHAIN) {
      searchAgain();
    } else {
      followChain(id);
    }
  }

  private void finish(int id) {
    leftDone.set(id);
    freeLeft--;
  }

  private void pair(int id) {
    partners[id] = ofLeft.first(id);
    distances[id] = ofLeft.bound(id);
    rightDone.set(partners[id]);
    freeRight--;
    finish(id);
  }

  /**
   * Searches for the top object, and for others that will soon need it. They are no more than a
   * list is long, so that there is enough for all if they find the same.
   */
  private void searchAgain() {
    int[] batch = new int[(int) goal.k()];
    int[] seen = new int[4 * batch.length];
    double[] bounds = new double[seen.length];
    int size = 0;
    int looked = 0;
    for (; looked < seen.length && size < batch.length && !waiting.isEmpty(); looked++) {
      int id = waiting.leastId();
      seen[looked] = id;
      bounds[looked] = waiting.leastDistance();
      waiting.poll();
      if (!leftDone.get(id) && ofLeft.needsSearch(id) && searches[id] < SEARCHES_BEFORE_CHAIN) {
        searches[id]++;
        batch[size++] = id;
      }
    }
    for (int i = 0; i < looked; i++) {
      waiting.add(bounds[i], seen[i]);
    }
    ofLeft.tidy(freeRight, freeLeft);
    ofLeft.search(Arrays.copyOf(batch, size));
  }

  /** Goes from each object to its nearest on the other side, until {@code start} is done. */
  private void followChain(int start) {
    // Left objects lie at the even places.
    List<Integer> chain = new ArrayList<>(List.of(start));
    while (!chain.isEmpty()) {
      int id = chain.getLast();
      boolean isLeft = chain.size() % 2 == 1;
      int nearest =
          isLeft
              ? nearest(ofLeft, id, freeRight, freeLeft)
              : nearest(ofRight(), id, freeLeft, freeRight);
      if (nearest < 0 && chain.size() == 1) {
        finish(chain.removeLast());
      } else if (nearest < 0 || chain.size() > 2L * freeLeft) {
        throw new IllegalStateException(
            "the distance function gave two answers for one pair, or breaks a fact that it declares");
      } else if (chain.size() > 1 && nearest == chain.get(chain.size() - 2)) {
        pair(isLeft ? id : nearest);
        chain.subList(chain.size() - 2, chain.size()).clear();
      } else {
        chain.add(nearest);
      }
    }
  }

  private static int nearest(Choices<?> choices, int id, int freeTargets, int freeQueries) {
    if (choices.needsSearch(id)) {
      choices.tidy(freeTargets, freeQueries);
      choices.search(new int[] {id});
    }
    return choices.first(id);
  }

  private Choices<T> ofRight() {
    if (ofRight == null) {
      Metric<T> metric = right.config().metric();
      IndexConfig<T> config =
          new IndexConfig<>(
              JoinIndex.isSymmetric(metric) ? metric : backwards(metric),
              null,
              BuildSettings.DEFAULTS,
              execution);
      ofRight =
          new Choices<>(
              right.objects(),
              new JoinInput<>(left, Ids.from(0, left.size()), config, null),
              restrictions.swapped(),
              goal.withK(Math.min((int) goal.k(), listLength(right.objects().size()))),
              execution,
              leftDone);
    }
    return ofRight;
  }

  /** Only a scan is sure to find the very distances that were measured from the left. */
  private static <T> Metric<T> backwards(Metric<T> metric) {
    boolean safe = metric.facts().contains(Fact.THREAD_SAFE);
    return Metric.<T>of((a, b) -> metric.distance(b, a))
        .withFacts(safe ? Set.of(Fact.THREAD_SAFE) : Set.of());
  }

  private JoinStatistics statistics() {
    List<JoinStatistics> work = ofLeft.work();
    if (ofRight != null) {
      work.addAll(ofRight.work());
    }
    JoinStatistics first = work.getFirst();
    return new JoinStatistics(
        right.objects().size() - freeRight,
        first.plan(),
        first.bytes(),
        work.stream().mapToLong(JoinStatistics::buildDistanceCalls).sum(),
        work.stream().mapToLong(JoinStatistics::searchDistanceCalls).sum(),
        first.buildTime(),
        Duration.ofNanos(System.nanoTime() - started).minus(first.buildTime()));
  }
}
