package io.sextant.internal.quality;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.SearchGoal;
import io.sextant.quality.Profile.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the pairs of a join at each radius, from the neighbours that sampled objects have among
 * all. One search serves all radii. The largest cost most and need the fewest searches, so each
 * drops out once its estimate is close.
 */
final class PairCounts<T> {
  private static final int ROUND = 256;
  private static final double CLOSE_ENOUGH = 0.1;
  private static final int EXAMPLES = 3;

  /** What one object adds to a radius beyond the one before: its pairs, and the farthest one. */
  private static final class Band {
    double pairs;
    @Nullable Example farthest;
  }

  /** The sums for one radius. */
  final class Sums {
    private final List<Example> examples = new ArrayList<>();
    private int searched;
    private double sum;
    private double squares;

    double pairs() {
      return sum * ((double) objects / searched);
    }

    /** Two standard errors. One more object with a neighbour is assumed, so that 0 has some too. */
    double margin() {
      double variance = (squares - sum * sum / searched + 0.25) / (searched - 1);
      return 2 * Math.sqrt(variance / searched * objects * (objects - searched));
    }

    List<Example> examples() {
      return List.copyOf(examples);
    }

    private void add(double pairs, @Nullable Example example) {
      searched++;
      sum += pairs;
      squares += pairs * pairs;
      if (example != null && !examples.contains(example)) {
        examples.add(example);
        examples.sort(Comparator.comparingDouble(Example::distance).reversed());
        examples.subList(Math.min(EXAMPLES, examples.size()), examples.size()).clear();
      }
    }
  }

  private final ProfileSides<T> sides;
  private final JoinInput<T> source;
  private final int objects;
  private final double[] radii;
  private final int[] sample;
  private final List<Sums> tallies = new ArrayList<>();

  /** Whether a pair counts half for each object, which varies less than whole for the earlier. */
  private final boolean halves;

  private long calls;
  private long hits;

  PairCounts(
      ProfileSides<T> sides, JoinInput<T> source, int[] sample, double[] radii, boolean symmetric) {
    this.source = source;
    this.sample = sample;
    this.radii = radii;
    this.sides = sides;
    objects = sides.left().size();
    halves = sides.self() && symmetric && sample.length < objects;
    Arrays.stream(radii).forEach(_ -> tallies.add(new Sums()));
  }

  Sums at(int place) {
    return tallies.get(place);
  }

  long calls() {
    return calls;
  }

  /** Returns the neighbours that the searches found. */
  long hits() {
    return hits;
  }

  void count() {
    int done = 0;
    for (int top = radii.length - 1; top >= 0 && done < sample.length; top--) {
      if (done > 0 && isClose(top)) {
        continue;
      }
      SearchGoal goal = SearchGoal.EVERYTHING.withRadius(radii[top]);
      JoinIndex<T> index =
          new JoinIndex<>(
              source, sides.keys(), sample.length - done, goal, source.config().execution());
      do {
        int round = Math.min(Math.max(ROUND, done / 4), sample.length - done);
        search(index, top, done, round);
        done += round;
      } while (done < sample.length && !isClose(top));
      calls += index.statistics(0).searchDistanceCalls();
    }
  }

  private boolean isClose(int place) {
    return sample.length < objects && at(place).margin() <= CLOSE_ENOUGH * at(place).pairs();
  }

  private void search(JoinIndex<T> index, int top, int from, int count) {
    int[] ids = Arrays.copyOfRange(sample, from, from + count);
    Band[] none = emptyBands(top);
    index
        .batchOf(sides.leftAt(ids))
        .<Band[]>run(
            "counting pairs",
            () ->
                (searcher, step, query) ->
                    sides.search(
                        index,
                        searcher,
                        ids[step],
                        query,
                        near -> bands(index, ids[step], near, top),
                        none),
            (bands, _) -> {
              double pairs = 0;
              for (int place = 0; place <= top; place++) {
                pairs += bands[place].pairs;
                at(place).add(pairs, bands[place].farthest);
              }
              hits += (long) (halves ? 2 * pairs : pairs);
            });
  }

  private static Band[] emptyBands(int top) {
    Band[] bands = new Band[top + 1];
    Arrays.setAll(bands, _ -> new Band());
    return bands;
  }

  private Band[] bands(JoinIndex<T> index, int id, NeighbourRows near, int top) {
    Band[] bands = emptyBands(top);
    for (int i = 0; i < near.size(); i++) {
      int row = near.row(i);
      int later = index.copiesFrom(row, sides.self() ? id + 1 : 0, id);
      int partners = halves ? sides.partners(index, row, id) : later;
      if (partners == 0) {
        continue;
      }
      double distance = Math.abs(near.distance(i));
      int found = Arrays.binarySearch(radii, distance);
      Band band = bands[found < 0 ? ~found : found];
      band.pairs += halves ? partners / 2.0 : partners;
      // The later partners lie at the end of the row.
      int from = sides.self() && later > 0 ? index.copiesBelow(row, id + 1) : 0;
      int other = index.id(row, index.nextAllowed(row, from, id));
      Example pair =
          sides.self() && other < id
              ? new Example(other, id, distance)
              : new Example(id, other, distance);
      if (band.farthest == null || isBetter(pair, band.farthest)) {
        band.farthest = pair;
      }
    }
    return bands;
  }

  /** Ids settle a tie, since the order of the rows depends on the plan. */
  private static boolean isBetter(Example one, Example other) {
    return one.distance() != other.distance()
        ? one.distance() > other.distance()
        : one.leftId() + one.rightId() < other.leftId() + other.rightId();
  }
}
