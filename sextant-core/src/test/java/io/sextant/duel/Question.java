package io.sextant.duel;

import io.sextant.Hit;
import io.sextant.Search;
import io.sextant.internal.index.AllowedIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * A search in a form that both an index and a plain loop can answer.
 *
 * @param oneIn about one id in this many passes the predicate; 1 means no predicate
 * @param given how the search is told of those ids
 */
record Question(int k, double radius, boolean ties, int oneIn, Given given) {
  enum Given {
    AS_PREDICATE,
    AS_SET,
    AS_COPY
  }

  /** They serve all indexes, so their copies live through removals, merges and rollbacks. */
  private static final Map<Integer, AllowedIds> KEPT = new ConcurrentHashMap<>();

  /** No test's index has more ids. */
  private static final int IDS = 100_000;

  Question(int k, double radius, boolean ties, int oneIn) {
    this(k, radius, ties, oneIn, Given.AS_PREDICATE);
  }

  private static final int ALL = Integer.MAX_VALUE;
  private static final double ANYWHERE = Double.POSITIVE_INFINITY;

  /** Returns every kind of search, with radii on and just below distances in {@code ranking}. */
  static List<Question> about(List<? extends Hit<?>> ranking, Random random) {
    double near = distanceAt(ranking, random.nextInt(12));
    double far = distanceAt(ranking, random.nextInt(ranking.size() + 1));
    int k = random.nextInt(2, 30);
    return List.of(
        new Question(ALL, 0, false, 1),
        new Question(ALL, near, false, 1),
        new Question(ALL, near == 0 ? 0 : Math.nextDown(near), false, 1),
        new Question(ALL, far, false, 1),
        new Question(ALL, near, false, 2, Given.values()[k % 3]),
        new Question(1, ANYWHERE, false, 1),
        new Question(k, ANYWHERE, false, 1),
        new Question(k, ANYWHERE, true, 1),
        new Question(k, near, random.nextBoolean(), 1),
        new Question(k, ANYWHERE, random.nextBoolean(), Shape.pick(random, List.of(2, 50, 5000))),
        new Question(random.nextInt(1, ranking.size() + 3), ANYWHERE, false, 1),
        new Question(k, ANYWHERE, k % 2 == 0, 2, Given.AS_COPY),
        new Question(k, far, false, List.of(3, 50, 5000).get(k % 3), Given.AS_SET));
  }

  private static double distanceAt(List<? extends Hit<?>> ranking, int rank) {
    return ranking.isEmpty() ? 1 : ranking.get(Math.min(rank, ranking.size() - 1)).distance();
  }

  Search toSearch() {
    Search search = k == ALL ? Search.within(radius) : Search.nearest(k).andWithin(radius);
    if (ties) {
      search = search.withTies();
    }
    return switch (given) {
      case AS_PREDICATE -> oneIn == 1 ? search : search.where(this::accepts);
      case AS_SET -> search.where(allowed());
      case AS_COPY -> search.where(allowed().eager());
    };
  }

  private AllowedIds allowed() {
    return KEPT.computeIfAbsent(
        oneIn, _ -> AllowedIds.of(LongStream.range(0, IDS).filter(this::accepts).toArray()));
  }

  /** Answers from {@code ranking}, which holds every item by distance and then by id. */
  <T> List<Hit<T>> answer(List<Hit<T>> ranking) {
    List<Hit<T>> hits = new ArrayList<>();
    for (Hit<T> hit : ranking) {
      boolean hasPlace = hits.size() < k || (ties && hit.distance() == hits.getLast().distance());
      if (hit.distance() > radius || !hasPlace) {
        break;
      }
      if (accepts(hit.id())) {
        hits.add(hit);
      }
    }
    return hits;
  }

  private boolean accepts(long id) {
    long scrambled = (id + 1) * 0x9E3779B97F4A7C15L;
    return (scrambled >>> 40) % oneIn == 0;
  }
}
