package io.sextant.table;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.io.Original;
import io.sextant.io.SavedIndex;
import io.sextant.io.internal.format.vector.IvecsWriter;
import io.sextant.join.Join;
import io.sextant.join.JoinStatistics;
import io.sextant.join.PairConsumer;
import io.sextant.metric.Metric;
import io.sextant.table.internal.FieldDistances;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.internal.Strands;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Runs a search or a join, and makes rows of its pairs. They come in the order of the queries. */
final class PairFinder<T> {
  private final TableJob job;
  private final Request request;
  private final JoinSides<T> sides;
  private final Search search;
  private final IndexBuilder<T> builder;
  private final ResultColumns.Pairing columns;
  private final FieldDistances<T> fields;
  private final Strands strands;

  private PairFinder(TableJob job, JoinSides<T> sides) throws IOException {
    this.job = job;
    this.sides = sides;
    request = job.request;
    SavedIndex<T> saved = sides.saved();
    search = saved == null ? request.search() : job.amongPassing(saved, request.search());
    job.statistics.lap("read_seconds");
    boolean twoSides = request.operation() == Operation.JOIN && !sides.self();
    Metric<T> metric =
        request.metricFor(sides.data(), twoSides ? sides.queries().objects() : List.of());
    builder = request.plannedBuilder(metric);
    columns =
        new ResultColumns.Pairing(
            sides.left(),
            sides.right(),
            request.operation() == Operation.SEARCH,
            request.similarityScale(metric),
            request.spec());
    strands = new Strands(metric);
    // A saved index has weights of its own.
    List<String> names = request.metric().distanceNames();
    fields =
        new FieldDistances<>(
            names, saved == null || names.isEmpty() ? metric : saved.index().presentMetric());
  }

  static Result resultOf(TableJob job) {
    job.request.requiredSearch();
    return new Result(
        job,
        consumer -> run(job, finder -> finder.sendRows(consumer)),
        out -> {
          UsageException.check(
              !job.first.isIndex() && (job.second == null || !job.second.isIndex()),
              "ivecs holds records' numbers in a file, but a saved index has only ids; name the file");
          run(job, finder -> finder.writeNeighbours(out));
        },
        job.how() == JoinKind.ANTI && !job.request.spec().is(Setting.COUNT)
            ? target -> copyUnmatched(job, target)
            : null);
  }

  private static void copyUnmatched(TableJob job, Sextant.CopyTarget target) throws IOException {
    UsageException.check(
        !job.request.spec().is(Setting.NO_TEXT),
        "`how=anti` copies whole records, so it takes no `no_text`");
    job.statistics.restart();
    try (job;
        Original original = job.readOriginal()) {
      OutputStream out = target.open(original);
      PairFinder<?> finder = new PairFinder<>(job, JoinSides.ofJoin(job));
      original.writeWithout(finder.matchedRecords(), out);
      job.statistics.lap("write_seconds");
    }
  }

  private BitSet matchedRecords() throws IOException {
    Dataset<T> left = sides.queries();
    BitSet unmatched = new BitSet();
    join(join -> join.forEachUnmatched(object -> unmatched.set((int) object)));
    BitSet matched = new BitSet();
    for (int object = 0; object < left.size(); object++) {
      matched.set(left.recordOf(object), !unmatched.get(object));
    }
    job.statistics.put("unmatched", left.records() - matched.cardinality());
    return matched;
  }

  private static void run(TableJob job, Result.Producer<PairFinder<?>> work) throws IOException {
    try (job) {
      job.statistics.restart();
      boolean search = job.request.operation() == Operation.SEARCH;
      JoinSides<?> sides = search ? JoinSides.ofSearch(job) : JoinSides.ofJoin(job);
      work.sendTo(new PairFinder<>(job, sides));
    }
  }

  private void sendRows(Result.BatchConsumer consumer) throws IOException {
    if (!request.spec().is(Setting.COUNT)) {
      Rows rows = new Rows(consumer);
      if (job.how() == JoinKind.INNER) {
        find(rows);
      } else {
        findWithUnmatched(rows);
      }
      rows.send();
    } else if (request.operation() == Operation.JOIN) {
      long unmatched =
          job.how() == JoinKind.INNER
              ? 0
              : sides.queries().records() - matchedRecords().cardinality();
      long pairs = job.how() == JoinKind.ANTI ? 0 : join(Join::countWithStatistics);
      consumer.accept(new ColumnBatch(1).integer("count", _ -> pairs + unmatched));
    } else {
      long[] counts = ofRecords(sides.queries(), count());
      consumer.accept(ResultColumns.counts(sides.queries(), record -> counts[record]));
    }
  }

  /** Spreads the counts of objects over their records. A query with an empty cell counts 0. */
  static long[] ofRecords(Dataset<?> queries, long[] ofObject) {
    long[] ofRecord = new long[queries.records()];
    for (int object = 0; object < ofObject.length; object++) {
      ofRecord[queries.recordOf(object)] = ofObject[object];
    }
    return ofRecord;
  }

  private void findWithUnmatched(PairConsumer rows) throws IOException {
    // By radius, a self-join gives a pair only under its earlier record.
    boolean eitherSide = sides.self() && !request.spec().has(Setting.K);
    UnmatchedRows all = new UnmatchedRows(sides.queries(), eitherSide, rows);
    if (job.how() == JoinKind.ANTI) {
      all.leaveOut(matchedRecords());
    } else {
      find(all);
    }
    job.statistics.put("unmatched", all.finish());
  }

  /** Keys cut the data into groups, which is a join's work. */
  private boolean needsJoin() {
    return request.operation() == Operation.JOIN || request.hasKeys();
  }

  private void find(PairConsumer consumer) throws IOException {
    if (needsJoin()) {
      join(join -> join.forEachIds(consumer));
      return;
    }
    searchIndex(index -> {
      long[] hits = {0};
      index.searchEach(
          sides.queries().objects(),
          search,
          (found, query) -> {
            found.forEach(hit -> consumer.accept(query, hit.id(), hit.distance()));
            hits[0] += found.size();
          });
      return hits;
    });
  }

  private long[] count() throws IOException {
    if (!needsJoin()) {
      return searchIndex(index -> index.countAll(sides.queries().objects(), search));
    }
    long[] counts = new long[sides.queries().objects().size()];
    int[] query = {0};
    join(join -> join.countEach(count -> counts[query[0]++] = count));
    return counts;
  }

  private long join(Function<Join<T>, JoinStatistics> ending) throws IOException {
    JoinStatistics run =
        TableJob.located(
            sides.queries(),
            sides.data(),
            () -> ending.apply(sides.join(request, builder, search)));
    job.statistics.lap("search_seconds");
    job.statistics.putCounts(sides.right().size(), sides.left().size(), run.pairs());
    job.statistics.putWork(run);
    return run.pairs();
  }

  /** Builds or opens the index for {@code work}, which returns counts that add up to its hits. */
  private long[] searchIndex(Function<Index<T>, long[]> work) throws IOException {
    Dataset<T> data = sides.data();
    SavedIndex<T> saved = sides.saved();
    builder.expectedQueries(sides.queries().size()).expectedSearch(search);
    // A saved index stays open for the labels of the last hits, and is closed with the job.
    try (Index<T> built =
        saved != null ? null : TableJob.located(data, data, () -> builder.build(data.objects()))) {
      Index<T> index = saved != null ? saved.index() : Objects.requireNonNull(built);
      job.statistics.lap("build_seconds");
      long[] hits = TableJob.located(sides.queries(), sides.queries(), () -> work.apply(index));
      job.statistics.lap("search_seconds");
      job.statistics.putCounts(
          index.statistics().objects(), sides.queries().size(), Arrays.stream(hits).sum());
      job.statistics.putWork(index.statistics());
      return hits;
    }
  }

  /** Writes the numbers of each query's nearest records, as ivecs. */
  private void writeNeighbours(OutputStream out) throws IOException {
    NeighbourLists lists = new NeighbourLists(out, request.spec().get(Setting.K).orElseThrow());
    try {
      find(lists);
      lists.endRowsBefore(sides.queries().records());
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    lists.writer.finish();
  }

  private final class NeighbourLists implements PairConsumer {
    final IvecsWriter writer;
    private final int[] neighbours;
    private int query;
    private int found;

    NeighbourLists(OutputStream out, int k) {
      neighbours = new int[k];
      writer = new IvecsWriter(out, k);
    }

    @Override
    public void accept(long leftId, long rightId, double distance) {
      endRowsBefore(sides.queries().recordOf(leftId));
      neighbours[found++] = sides.data().recordOf(rightId);
    }

    void endRowsBefore(int next) {
      try {
        for (; query < next; query++) {
          writer.add(neighbours, found);
          found = 0;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Gathers pairs in arrays, which each batch keeps. */
  private final class Rows implements PairConsumer {
    private final Result.BatchConsumer consumer;
    private long[] leftIds = new long[Result.BATCH_ROWS];
    private long[] rightIds = new long[Result.BATCH_ROWS];
    private int[] ranks = new int[Result.BATCH_ROWS];
    private double[] distances = new double[Result.BATCH_ROWS];
    private int size;
    private long lastLeftId = -1;
    private int lastRank;

    Rows(Result.BatchConsumer consumer) {
      this.consumer = consumer;
    }

    @Override
    public void accept(long leftId, long rightId, double distance) {
      if (size == distances.length) {
        try {
          send();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      leftIds[size] = leftId;
      rightIds[size] = rightId;
      if (columns.ranked()) {
        lastRank = leftId == lastLeftId ? lastRank + 1 : 1;
        lastLeftId = leftId;
        ranks[size] = lastRank;
      }
      distances[size++] = distance;
    }

    void send() throws IOException {
      job.statistics.lap("search_seconds");
      ColumnBatch batch = columns.batch(size, leftIds, rightIds, ranks, distances);
      if (job.how() != JoinKind.ANTI) {
        IntFunction<T> lefts = row -> sides.leftObject(leftIds[row]);
        IntPredicate unpaired = row -> rightIds[row] == ResultColumns.UNMATCHED;
        batch = fields.addTo(batch, lefts, row -> sides.rightObject(rightIds[row]), unpaired);
        batch = strands.addTo(batch, lefts, rightIds, sides::rightObject, distances, unpaired);
      }
      consumer.accept(batch);
      leftIds = new long[Result.BATCH_ROWS];
      rightIds = new long[Result.BATCH_ROWS];
      ranks = columns.ranked() ? new int[Result.BATCH_ROWS] : ranks;
      distances = new double[Result.BATCH_ROWS];
      size = 0;
      job.statistics.lap("write_seconds");
    }
  }
}
