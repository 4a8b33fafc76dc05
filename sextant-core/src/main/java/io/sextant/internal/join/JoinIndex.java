package io.sextant.internal.join;

import io.sextant.Plan;
import io.sextant.internal.filter.box.KdNeighbourhood;
import io.sextant.internal.filter.projection.KdFilter;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.join.GroupIndexes.Part;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.BatchDriver;
import io.sextant.internal.search.MeasuredPairs;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;

/**
 * The index as joins and clusters see it: objects that many queries will search under one goal.
 *
 * <p>The objects lie in <em>rows</em>, numbered from 0 through all groups, in the filters' order. A
 * row stands for equal objects of one group, whose labels may differ. Equal objects need not share
 * a row, and a row is not always at distance 0 from itself.
 */
public final class JoinIndex<T> {
  /** Over so few ids, stepping is quicker than a search. */
  private static final int SHORT_RUN = 32;

  final GroupIndexes<T> parts;
  final SearchGoal goal;

  /**
   * Searchers between batches. Their scratch space grows with the rows, and a batch may be short.
   */
  final Queue<JoinSearcher<T>> idle = new ConcurrentLinkedQueue<>();

  /** Each part's first row, and then the number of rows. */
  final int[] bases;

  /** For each part, the distances that its own rows have measured as queries. */
  final MeasuredPairs[] measured;

  final LongAdder calls = new LongAdder();
  final Metric<T> metric;
  private final Restrictions restrictions;
  private final Workers workers;
  private final long started = System.nanoTime();
  private final long built;

  /** The ids, row after row, and where each row's begin. */
  private final int[] ids;

  private final int[] starts;
  private final int[] rowOf;

  /**
   * For each kind of label: the {@link #ids}, each paired with its label, sorted within each row.
   */
  private final long[][] labelled;

  /** Prepares for each object to look for the others within {@code radius}. */
  public static <T> JoinIndex<T> within(
      JoinInput<T> source, Restrictions restrictions, double radius, Execution execution) {
    SearchGoal goal = SearchGoal.EVERYTHING.withRadius(radius);
    return new JoinIndex<>(source, restrictions, source.objects().size(), goal, execution);
  }

  /** Builds the index that suits so many queries. Call it on the thread that will run the loops. */
  public JoinIndex(
      JoinInput<T> source,
      Restrictions restrictions,
      int queries,
      SearchGoal goal,
      Execution execution) {
    this.restrictions = restrictions;
    this.goal = goal;
    metric = source.config().metric();
    workers = MetricWorkers.of(metric, execution);
    parts = new GroupIndexes<>(source, restrictions, queries, goal, workers);
    bases = new int[parts.list.size() + 1];
    for (int part = 0; part < parts.list.size(); part++) {
      bases[part + 1] = bases[part] + parts.list.get(part).path().store().size();
    }
    ids = new int[Math.toIntExact(parts.list.stream().mapToLong(Part::objects).sum())];
    measured =
        parts.list.stream()
            .map(part -> new MeasuredPairs(part.path().store().size()))
            .toArray(MeasuredPairs[]::new);
    rowOf = new int[source.objects().size()];
    starts = new int[bases[parts.list.size()] + 1];
    // An object's own row is its first, not the one in a complement.
    for (int part = 0; part < parts.list.size(); part++) {
      listIds(parts.list.get(part), bases[part], part < parts.mainParts);
    }
    labelled =
        restrictions.labels().stream().map(keys -> sortByLabel(keys.right)).toArray(long[][]::new);
    built = System.nanoTime();
  }

  private JoinIndex(JoinIndex<T> shared, Restrictions restrictions, Execution execution) {
    this.restrictions = restrictions;
    workers = new Workers(execution).parallelIf(false);
    goal = shared.goal;
    metric = shared.metric;
    parts = shared.parts;
    bases = shared.bases;
    measured = shared.measured;
    ids = shared.ids;
    rowOf = shared.rowOf;
    starts = shared.starts;
    labelled = shared.labelled;
    built = started;
  }

  /**
   * Returns the same rows for other left objects to search, on the calling thread alone.
   *
   * @param other has their keys on the left, and the same keys as before on the right
   */
  public JoinIndex<T> view(Restrictions other, Execution execution) {
    return new JoinIndex<>(this, other, execution);
  }

  private void listIds(Part<T> part, int base, boolean main) {
    RowIds own = part.path().ids();
    int first = starts[base];
    workers.split(
        part.path().store().size(),
        (from, to) -> {
          for (int row = from, place = (int) own.start(from); row < to; row++) {
            for (long end = own.start(row + 1); place < end; place++) {
              int id = part.id(place);
              ids[first + place] = id;
              if (main) {
                rowOf[id] = base + row;
              }
            }
            starts[base + row + 1] = first + place;
          }
        });
  }

  private long[] sortByLabel(int[] labels) {
    long[] sorted = new long[ids.length];
    Arrays.setAll(sorted, place -> under(labels[ids[place]], ids[place]));
    for (int row = 0; row + 1 < starts.length; row++) {
      Arrays.sort(sorted, starts[row], starts[row + 1]);
    }
    return sorted;
  }

  private static long under(int label, int id) {
    return ((long) label << Integer.SIZE) + id;
  }

  /** Returns the workers for loops that measure: just the caller, unless the metric allows more. */
  public Workers workers() {
    return workers;
  }

  public Restrictions restrictions() {
    return restrictions;
  }

  /** Returns whether a distance is known to be the very same double both ways. */
  public boolean symmetric() {
    return isSymmetric(metric);
  }

  public static boolean isSymmetric(Metric<?> metric) {
    return metric instanceof BuiltIn<?> builtIn && builtIn.symmetric();
  }

  public double radius() {
    return goal.radius();
  }

  public int objects() {
    return rowOf.length;
  }

  /** Returns the number of rows, without those of the complements, which follow them. */
  public int rows() {
    return bases[parts.mainParts];
  }

  /**
   * Returns whether queries are much quicker in the order of the rows, which keeps a tree cached.
   */
  boolean favoursRowOrder() {
    return parts.list.stream()
        .anyMatch(part -> part.path().plan() == Plan.PROJECTION && part.block() == 1);
  }

  /** Returns whether the index is one k-d tree of all objects, and the join has no keys. */
  public boolean isOneTree() {
    Part<T> part = parts.list.getFirst();
    return restrictions.same() == null
        && !restrictions.hasLabels()
        && parts.list.size() == 1
        && part.ids() == null
        && part.path().filter instanceof KdFilter;
  }

  /** Returns one thread's view of the tree of an index that {@link #isOneTree}. */
  KdNeighbourhood newNeighbourhood() {
    KdFilter<T> tree = (KdFilter<T>) parts.list.getFirst().path().filter;
    return new KdNeighbourhood(tree.index(), goal.radius());
  }

  public int rowOf(int id) {
    return rowOf[id];
  }

  /** Returns the number of a row's objects. */
  public int copies(int row) {
    return starts[row + 1] - starts[row];
  }

  /** Returns one of a row's ids, which rise with {@code copy}. */
  public int id(int row, int copy) {
    return ids[starts[row] + copy];
  }

  /** Returns the group of a row. */
  public int groupOf(int row) {
    JoinKeys same = restrictions.same();
    return same == null ? 0 : same.right[id(row, 0)];
  }

  /** Returns the number of a row's ids that are below {@code id}. */
  public int copiesBelow(int row, int id) {
    int found = Arrays.binarySearch(ids, starts[row], starts[row + 1], id);
    return (found < 0 ? ~found : found) - starts[row];
  }

  /** Counts a row's ids from {@code leastId} on that the labels let a left object match. */
  public int copiesFrom(int row, int leastId, int leftId) {
    int count = copies(row) - (leastId == 0 ? 0 : copiesBelow(row, leastId));
    // By inclusion and exclusion, so that no id is listed.
    for (int kind = 0; kind < labelled.length; kind++) {
      int label = restrictions.labels().get(kind).left[leftId];
      int agreeing =
          placeOf(kind, row, under(label + 1, 0)) - placeOf(kind, row, under(label, leastId));
      count += Integer.bitCount(kind + 1) % 2 == 0 ? agreeing : -agreeing;
    }
    return count;
  }

  /** Returns a row's first copy from {@code from} on that a left object may match, or the end. */
  public int nextAllowed(int row, int from, int leftId) {
    int low = from;
    for (; low < copies(row) && low - from < SHORT_RUN; low++) {
      if (restrictions.allows(leftId, id(row, low))) {
        return low;
      }
    }
    int allowed = low == copies(row) ? 0 : copiesFrom(row, id(row, low), leftId);
    if (allowed == 0) {
      return copies(row);
    }
    // It is the last copy that still has all the allowed ones ahead.
    for (int high = copies(row); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (copiesFrom(row, id(row, middle), leftId) == allowed) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Counts the pairs of objects that two rows make, or one among itself, and labels allow. */
  long pairs(int row, int other) {
    if (!restrictions.hasLabels()) {
      long copies = copies(row);
      return row == other ? copies * (copies - 1) / 2 : copies * copies(other);
    } else if (copies(row) > copies(other)) {
      return pairs(other, row);
    }
    long pairs = 0;
    for (int copy = 0; copy < copies(row); copy++) {
      int id = id(row, copy);
      pairs += copiesFrom(other, row == other ? id + 1 : 0, id);
    }
    return pairs;
  }

  private int placeOf(int kind, int row, long entry) {
    int found = Arrays.binarySearch(labelled[kind], starts[row], starts[row + 1], entry);
    return found < 0 ? ~found : found;
  }

  /** Returns a batch whose queries are these objects. */
  public BatchDriver<T, JoinSearcher<T>> batchOf(List<T> queries) {
    return new BatchDriver<>(
        workers, this::borrow, queries.size(), (_, step) -> queries.get(step), calls);
  }

  /** Returns a batch whose queries are the objects of {@code count} of the index's own rows. */
  public BatchDriver<T, JoinSearcher<T>> batchOfRows(int count, IntUnaryOperator rowOfStep) {
    return new BatchDriver<>(
        workers,
        this::borrow,
        count,
        (searcher, step) -> searcher.get(rowOfStep.applyAsInt(step)),
        calls);
  }

  JoinSearcher<T> borrow() {
    JoinSearcher<T> searcher = idle.poll();
    return searcher != null ? searcher : new JoinSearcher<>(this);
  }

  /** Returns the work done so far, given the number of pairs that it has found. */
  public JoinStatistics statistics(long pairs) {
    Plan plan =
        parts.list.stream()
            .map(Part::path)
            .max(Comparator.comparingInt(path -> path.store().size()))
            .map(AccessPath::plan)
            .orElseThrow();
    return new JoinStatistics(
        pairs,
        plan,
        parts.list.stream().mapToLong(Part::bytes).sum(),
        parts.list.stream().mapToLong(Part::calls).sum(),
        calls.sum(),
        Duration.ofNanos(built - started),
        Duration.ofNanos(System.nanoTime() - built));
  }
}
