package io.sextant.internal.join;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.BatchDriver;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatches;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.InvalidObjectException;
import io.sextant.run.Execution;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For each object of one side of a {@link Matching}, a short list of its nearest free objects on
 * the other side, the <em>targets</em>. Searches pass over the targets that have been taken, until
 * it is cheaper to index the free ones anew.
 */
final class Choices<T> {
  /** Indexing an object takes about as long as passing over this many. */
  private static final int SKIPS_PER_BUILD = 16;

  /** A build calls the user's function, which passing over an object does not. */
  private static final int SKIPS_PER_COSTLY_BUILD = 1024;

  /** An index of so few objects is not worth replacing. */
  private static final int FEW = 256;

  private final List<T> queries;
  private final JoinInput<T> targets;
  private final Restrictions restrictions;
  private final SearchGoal goal;
  private final Execution execution;
  private final BitSet taken;
  private final Partners[] lists;

  /** The rank in each list before which all targets are taken. */
  private final int[] ranks;

  private final LongAdder skipped = new LongAdder();
  private final List<JoinStatistics> replaced = new ArrayList<>();
  private JoinIndex<T> index;

  /** The indexed targets' ids, which rise; null if all are indexed. */
  private int @Nullable [] indexed;

  /** For each row, a copy before which all are taken. Threads that race write valid values. */
  private int[] firstFree;

  /**
   * Indexes the targets.
   *
   * @param goal its k is the length of a list
   * @param taken the targets that are no longer free, which the caller adds to between searches
   */
  Choices(
      List<T> queries,
      JoinInput<T> targets,
      Restrictions restrictions,
      SearchGoal goal,
      Execution execution,
      BitSet taken) {
    this.queries = queries;
    this.targets = targets;
    this.restrictions = restrictions;
    this.goal = goal;
    this.execution = execution;
    this.taken = taken;
    lists = new Partners[queries.size()];
    ranks = new int[lists.length];
    index =
        taken.isEmpty()
            ? new JoinIndex<>(targets, restrictions, lists.length, goal, execution)
            : indexFree(lists.length);
    firstFree = new int[index.bases[index.bases.length - 1]];
  }

  private JoinIndex<T> indexFree(int expectedQueries) {
    List<T> all = targets.objects();
    int[] ids = IntStream.range(0, all.size()).filter(id -> !taken.get(id)).toArray();
    indexed = ids;
    JoinInput<T> free =
        new JoinInput<>(view(all, ids), Ids.from(0, ids.length), targets.config(), null);
    return new JoinIndex<>(free, restrictions.onlyRight(ids), expectedQueries, goal, execution);
  }

  private static <T> List<T> view(List<T> all, int[] ids) {
    return new AbstractList<>() {
      @Override
      public T get(int place) {
        return all.get(ids[place]);
      }

      @Override
      public int size() {
        return ids.length;
      }
    };
  }

  JoinIndex<T> index() {
    return index;
  }

  /** Returns the work of each index that was built. */
  List<JoinStatistics> work() {
    List<JoinStatistics> all = new ArrayList<>(replaced);
    all.add(index.statistics(0));
    return all;
  }

  /** Indexes the free targets anew, if that saves time. */
  void tidy(int freeTargets, int freeQueries) {
    int size = index.objects();
    IndexConfig<T> config = targets.config();
    long skips = config.metric() instanceof BuiltIn ? SKIPS_PER_BUILD : SKIPS_PER_COSTLY_BUILD;
    boolean pays = freeTargets < size / 2 || skipped.sum() > skips * size;
    if (pays && freeTargets > FEW && config.settings().buildCallBudget().isEmpty()) {
      replaced.add(index.statistics(0));
      index = indexFree(Math.min(freeQueries, freeTargets));
      firstFree = new int[index.bases[index.bases.length - 1]];
      skipped.reset();
    }
  }

  /** Makes the lists of these objects anew, on all threads. */
  void search(int[] ids) {
    int[] starts = runsOfEqual(ids);
    int[] firsts = Arrays.stream(starts).map(start -> ids[start]).toArray();
    index
        .batchOf(view(queries, firsts))
        .<Partners>run(
            "joining",
            () -> new Finder(firsts),
            (list, run) -> {
              int end = run + 1 < starts.length ? starts[run + 1] : ids.length;
              for (int place = starts[run]; place < end; place++) {
                lists[ids[place]] = list;
                ranks[ids[place]] = 0;
              }
            });
  }

  /** Returns where each run of equal objects starts. One search serves a run. */
  private int[] runsOfEqual(int[] ids) {
    // A user's function may tell equal objects apart.
    boolean merges = targets.config().metric() instanceof BuiltIn && !restrictions.hasLabels();
    IntStream.Builder starts = IntStream.builder();
    T last = null;
    for (int place = 0; place < ids.length; place++) {
      T query = merges ? queries.get(ids[place]) : null;
      if (last == null
          || !Objects.deepEquals(query, last)
          || restrictions.group(ids[place]) != restrictions.group(ids[place - 1])) {
        starts.add(place);
      }
      last = query;
    }
    return starts.build().toArray();
  }

  /** Returns the first free target in an object's list, or -1. */
  int first(int id) {
    Partners list = lists[id];
    for (; list != null && ranks[id] < list.size(); ranks[id]++) {
      if (!taken.get(list.id(ranks[id]))) {
        return list.id(ranks[id]);
      }
    }
    return -1;
  }

  /** Returns whether an object's list is used up, while there may be more targets for it. */
  boolean needsSearch(int id) {
    return first(id) < 0 && (lists[id] == null || lists[id].size() == goal.k());
  }

  /**
   * Returns the distance of {@link #first}, or else of the list's end. No free target is nearer.
   */
  double bound(int id) {
    return lists[id].distance(Math.min(ranks[id], lists[id].size() - 1));
  }

  /** One thread's search for one list after another. */
  private final class Finder implements BatchDriver.Task<T, JoinSearcher<T>, Partners> {
    private final int[] ids;
    private final RowMatches matches = new RowMatches();
    private final int[] found = new int[(int) goal.k()];
    private final @Nullable IntUnaryOperator copies =
        taken.isEmpty() && !restrictions.hasLabels() ? null : this::collect;
    private int id;
    private long skips;

    Finder(int[] ids) {
      this.ids = ids;
    }

    @Override
    public Partners answer(JoinSearcher<T> searcher, int step, T query) {
      id = ids[step];
      int group = index.parts.groupFor(id, index.restrictions());
      if (group < 0) {
        return Partners.NONE;
      }
      NeighbourRows near;
      try {
        near = searcher.search(query, group, 0, copies, Integer.MAX_VALUE);
      } catch (InvalidObjectException fault) {
        throw fault.at("query", id);
      }
      matches.start();
      for (int place : lowestRows(near)) {
        for (int i = 0, count = collect(near.row(place)); i < count; i++) {
          matches.add(near.row(place), found[i], near.distance(place));
        }
      }
      matches.finish(goal.k());
      if (skips > 0) {
        skipped.add(skips);
        skips = 0;
      }
      return Partners.of(id, matches);
    }

    /** Picks the k rows with the best first targets, so that a great many ties need no sorting. */
    private int[] lowestRows(NeighbourRows near) {
      int[] places = new int[Math.min(near.size(), found.length)];
      if (places.length == near.size()) {
        Arrays.setAll(places, place -> place);
        return places;
      }
      int[] firsts = new int[places.length];
      for (int place = 0, size = 0; place < near.size(); place++) {
        var _ = collect(near.row(place), 1);
        double distance = near.distance(place);
        int rank = size;
        for (; rank > 0; rank--) {
          double other = near.distance(places[rank - 1]);
          if (other < distance || (other == distance && firsts[rank - 1] < found[0])) {
            break;
          } else if (rank < places.length) {
            places[rank] = places[rank - 1];
            firsts[rank] = firsts[rank - 1];
          }
        }
        if (rank < places.length) {
          places[rank] = place;
          firsts[rank] = found[0];
          size = Math.min(size + 1, places.length);
        }
      }
      return places;
    }

    private int collect(int row) {
      return collect(row, found.length);
    }

    /** Puts a row's first free targets that the keys allow in {@link #found}, and counts them. */
    private int collect(int row, int most) {
      int count = 0;
      for (int copy = firstFree[row]; count < most && copy < index.copies(row); copy++) {
        if (restrictions.hasLabels()
            && (copy = index.nextAllowed(row, copy, id)) == index.copies(row)) {
          break;
        }
        int target = indexed == null ? index.id(row, copy) : indexed[index.id(row, copy)];
        if (!taken.get(target)) {
          found[count++] = target;
        } else {
          skips++;
          if (firstFree[row] == copy) {
            firstFree[row] = copy + 1;
          }
        }
      }
      skips += count == 0 && firstFree[row] == index.copies(row) ? 1 : 0;
      return count;
    }
  }
}
