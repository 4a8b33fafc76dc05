package io.sextant.internal.join;

import io.sextant.internal.index.Engine;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds an index for each large group. Small groups are scanned. They lie end to end in a
 * <em>pool</em>, of which there is one for each length, dimension or width, since a store holds
 * objects of one {@linkplain BuiltIn#shape shape}.
 */
final class GroupIndexes<T> {
  /** Up to these sizes scanning a group is quicker than building an index. */
  private static final int SMALL_BUILT_IN = 128;

  private static final int SMALL_BLACK_BOX = 16;

  /**
   * One index, or a pool of small groups.
   *
   * @param ids the objects' ids by the path's own; null if they are the same
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Part<T>(AccessPath<T> path, int @Nullable [] ids, long calls, long bytes) {
    int id(long place) {
      int own = (int) path.ids().id(place);
      return ids == null ? own : ids[own];
    }

    int objects() {
      return (int) path.ids().start(path.store().size());
    }

    /** Returns how many queries its filter serves in one pass. */
    int block() {
      RowSearcher<T> searcher = path.borrow();
      int block = searcher.block();
      path.giveBack(searcher);
      return block;
    }
  }

  /**
   * A further group, of one group's objects that lack a common label. A search for the nearest with
   * that label takes it, and so need not pass over all the objects that it may not match.
   */
  private record Complement(int kind, int label, int group, int size) {}

  /** A label with fewer objects is quickly passed over. */
  private static final int COMMON_LABEL = 256;

  /** The parts; the pools come first, and the complements last. */
  final List<Part<T>> list = new ArrayList<>();

  /** Each group's place in the list. */
  int[] partOf;

  /** Each group's first row, and the end of its rows, within its part. */
  int[] from;

  int[] to;

  /** The number of parts before the complements. Each object is in just one of them. */
  final int mainParts;

  /** The complements of each group that has any, the smallest first. */
  private final Map<Integer, List<Complement>> complements = new HashMap<>();

  private final JoinInput<T> source;
  private final SearchGoal goal;
  private int pools;

  GroupIndexes(
      JoinInput<T> source,
      Restrictions restrictions,
      int queries,
      SearchGoal goal,
      Workers workers) {
    JoinKeys same = restrictions.same();
    this.source = source;
    this.goal = goal;
    int groups = same == null ? 1 : same.count;
    partOf = new int[groups];
    from = new int[groups];
    to = new int[groups];
    if (same == null) {
      list.add(whole(queries, workers));
      to[0] = list.getFirst().path.store().size();
    } else {
      split(same, workers);
    }
    mainParts = list.size();
    BuildSettings settings = source.config().settings();
    if (goal.k() != SearchGoal.UNLIMITED
        && settings.memoryBudget().isEmpty()
        && settings.buildCallBudget().isEmpty()) {
      for (int kind = 0; kind < restrictions.labels().size(); kind = 2 * kind + 1) {
        addComplements(restrictions, kind, groups, workers.silent());
      }
    }
  }

  private void addComplements(Restrictions restrictions, int kind, int groups, Workers workers) {
    JoinKeys keys = restrictions.labels().get(kind);
    int[] sizes = new int[keys.count];
    int[] queries = tally(keys.left, keys.count);
    for (int group = 0; group < groups; group++) {
      Part<T> part = list.get(partOf[group]);
      int[] members = part.ids != null ? part.ids : IntStream.range(0, keys.right.length).toArray();
      // A pool holds only small groups.
      if (members.length < COMMON_LABEL || partOf[group] < pools) {
        continue;
      }
      for (int id : members) {
        sizes[keys.right[id]]++;
      }
      // Complements are asked one query at a time, so a filter for batches needs more to gain.
      double common = Math.max(COMMON_LABEL, members.length * (part.block() > 1 ? 0.95 : 0.3));
      for (int id : members) {
        int label = keys.right[id];
        if (sizes[label] >= common && queries[label] >= COMMON_LABEL) {
          int[] others =
              Arrays.stream(members).filter(other -> keys.right[other] != label).toArray();
          List<Complement> own = complements.computeIfAbsent(group, _ -> new ArrayList<>());
          own.add(
              new Complement(
                  kind, label, addGroup(others, queries[label], workers), others.length));
          own.sort(Comparator.comparingInt(Complement::size));
        }
        sizes[label] = 0;
      }
    }
  }

  private int addGroup(int[] ids, int queries, Workers workers) {
    int group = partOf.length;
    partOf = Arrays.copyOf(partOf, group + 1);
    from = Arrays.copyOf(from, group + 1);
    to = Arrays.copyOf(to, group + 1);
    partOf[group] = list.size();
    list.add(
        ids.length <= SMALL_BLACK_BOX
            ? over(ids, objects -> pool(objects, ids, workers))
            : index(ids, queries, workers));
    to[group] = list.getLast().path.store().size();
    return group;
  }

  boolean hasComplements() {
    return !complements.isEmpty();
  }

  /** Returns the smallest group that holds all that a left object may match, or a negative one. */
  int groupFor(int leftId, Restrictions restrictions) {
    int group = restrictions.group(leftId);
    if (hasComplements()) {
      for (Complement complement : complements.getOrDefault(group, List.of())) {
        if (restrictions.labels().get(complement.kind).left[leftId] == complement.label) {
          return complement.group;
        }
      }
    }
    return group;
  }

  private Part<T> whole(int queries, Workers workers) {
    Supplier<Engine<T>> built = source.built();
    return built == null
        ? index(source.objects(), null, queries, workers)
        : part(built.get(), null, queries, workers);
  }

  private Part<T> index(List<T> objects, int @Nullable [] ids, int queries, Workers workers) {
    double share = ids == null ? 1 : (double) ids.length / source.objects().size();
    Engine<T> engine =
        Engine.build(
            source.config().sizedFor(queries, goal.radius(), share, workers.execution()), objects);
    return part(engine, ids, queries, workers);
  }

  private Part<T> part(Engine<T> engine, int @Nullable [] ids, int queries, Workers workers) {
    AccessPath<T> path = engine.path(goal, queries, workers);
    return new Part<>(
        path, ids, engine.statistics().buildDistanceCalls(), engine.statistics().bytes());
  }

  private void split(JoinKeys same, Workers workers) {
    int small = source.config().metric() instanceof BuiltIn ? SMALL_BUILT_IN : SMALL_BLACK_BOX;
    int[] sizes = tally(same.right, same.count);
    int[] large = IntStream.range(0, same.count).filter(group -> sizes[group] > small).toArray();
    pools = assignPools(same, group -> sizes[group] <= small);
    for (int i = 0; i < large.length; i++) {
      partOf[large[i]] = pools + i;
    }
    int[] partSizes = new int[pools + large.length];
    for (int group = 0; group < same.count; group++) {
      from[group] = partSizes[partOf[group]];
      to[group] = from[group];
      partSizes[partOf[group]] += sizes[group];
    }
    int[][] ids = Arrays.stream(partSizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int id = 0; id < same.right.length; id++) {
      int group = same.right[id];
      ids[partOf[group]][to[group]++] = id;
    }
    for (int[] pooled : Arrays.copyOf(ids, pools)) {
      list.add(over(pooled, objects -> pool(objects, pooled, workers)));
    }
    int[] queries = tally(same.left, same.count);
    // A group that is a good share of the work gets all threads; the others get one each.
    int huge = same.right.length / (2 * workers.execution().threads());
    Workers alone = workers.silent().parallelIf(false);
    List<@Nullable Part<T>> early = new ArrayList<>();
    for (int group : large) {
      early.add(
          sizes[group] > huge ? index(ids[partOf[group]], queries[group], workers.silent()) : null);
    }
    workers.<Part<T>>inOrder(
        "indexing groups",
        large.length,
        () ->
            i -> {
              Part<T> part = early.get(i);
              return part != null ? part : index(ids[pools + i], queries[large[i]], alone);
            },
        (part, i) -> {
          list.add(part);
          to[large[i]] = part.path.store().size();
        });
  }

  /** Puts each small group in the pool for its first object's shape, and counts the pools. */
  private int assignPools(JoinKeys same, IntPredicate isSmall) {
    Map<Long, Integer> pools = new HashMap<>();
    // Groups are numbered in the order of their first objects.
    for (int id = 0, group = 0; group < same.count; id++) {
      if (same.right[id] == group) {
        if (isSmall.test(group)) {
          long shape = BuiltIn.shapeOf(source.config().metric(), source.objects().get(id));
          partOf[group] = pools.computeIfAbsent(shape, _ -> pools.size());
        }
        group++;
      }
    }
    // A searcher needs a part to start in, even if there are no objects.
    return Math.max(1, pools.size());
  }

  private Part<T> index(int[] ids, int queries, Workers workers) {
    return over(ids, objects -> index(objects, ids, queries, workers));
  }

  private Part<T> pool(List<T> objects, int[] ids, Workers workers) {
    AccessPath<T> path =
        AccessPath.scanning(BuiltIn.storeFor(source.config().metric(), objects, workers.silent()));
    return new Part<>(path, ids, 0, path.store().bytes());
  }

  /** Builds a part from the objects with these ids, and names a faulty one by its id. */
  private Part<T> over(int[] ids, Function<List<T>, Part<T>> build) {
    try {
      return build.apply(Arrays.stream(ids).mapToObj(source.objects()::get).toList());
    } catch (InvalidObjectException fault) {
      throw fault.position() < 0 ? fault : fault.at("item", ids[(int) fault.position()]);
    }
  }

  private static int[] tally(int[] keys, int count) {
    int[] sizes = new int[count];
    for (int key : keys) {
      if (key != JoinKeys.UNMATCHED) {
        sizes[key]++;
      }
    }
    return sizes;
  }
}
