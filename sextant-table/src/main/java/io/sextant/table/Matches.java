package io.sextant.table;

import io.sextant.internal.index.Neighbours;
import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Labelled;
import io.sextant.io.SavedIndex;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.table.internal.FieldDistances;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.internal.Strands;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/**
 * What an {@link IndexSearch} found. The matches are numbered from 0, query by query and nearest
 * first. Their ids and cells come from the index as it was searched, whatever has changed since.
 */
public final class Matches {
  private final IndexSearch.Bound<?> searched;
  private final Request request;
  private final Similarity.Scale scale;

  /** Where each query's matches start, and then their number. */
  private final int[] starts;

  private long[] ids = {};
  private double[] distances = {};
  private int size;

  private Matches(IndexSearch.Bound<?> searched, Request request, Similarity.Scale scale) {
    this.searched = searched;
    this.request = request;
    this.scale = scale;
    starts = new int[searched.queries().records() + 1];
  }

  static <T> Matches of(IndexSearch.Bound<T> bound, Request request, Similarity.Scale scale)
      throws InputException {
    Dataset<T> queries = bound.queries();
    Matches matches = new Matches(bound, request, scale);
    TableJob.located(
        queries,
        queries,
        () -> {
          bound
              .state()
              .index
              .index()
              .neighboursOfEach(
                  queries.objects(),
                  bound.search(),
                  (found, query) -> matches.add(found, queries.recordOf(query)));
          return matches;
        });
    for (int query = 1; query < matches.starts.length; query++) {
      matches.starts[query] += matches.starts[query - 1];
    }
    return matches;
  }

  private void add(Neighbours found, int query) {
    int end = Math.addExact(size, found.size());
    if (end > ids.length) {
      int room = Math.max(end, size + size / 2);
      ids = Arrays.copyOf(ids, room);
      distances = Arrays.copyOf(distances, room);
    }
    System.arraycopy(found.ids(), 0, ids, size, found.size());
    System.arraycopy(found.distances(), 0, distances, size, found.size());
    starts[query + 1] = found.size();
    size = end;
  }

  /** Returns the number of queries, those with nothing to compare included. */
  public int queries() {
    return starts.length - 1;
  }

  /** Returns the number of matches. */
  public int size() {
    return size;
  }

  /** Returns the number of a query's first match. Its last is the one before the next query's. */
  public int start(int query) {
    return starts[query];
  }

  /** Returns how far a match is from its query. */
  public double distance(int match) {
    return distances[Objects.checkIndex(match, size)];
  }

  /** Returns the type of the ids. */
  public ColumnType idType() {
    return searched.state().index.idType();
  }

  /** Returns a match's id. */
  public String id(int match) {
    return searched.state().index.idOf(ids[Objects.checkIndex(match, size)]);
  }

  /** Returns a match's id, if the ids are {@linkplain ColumnType#INTEGER integers}. */
  public long integerId(int match) {
    long id = ids[Objects.checkIndex(match, size)];
    String key = searched.state().index.index().givenKeyOf(id);
    return key == null ? id : Long.parseLong(key);
  }

  /** Returns a match's id, text and kept cells. */
  public Labelled.Label label(int match) {
    return searched.state().index.label(ids[Objects.checkIndex(match, size)]);
  }

  /** Returns a row for each match, with the columns of {@link Sextant#search}. */
  public Result rows() {
    return new Result(request, new JobStatistics(), List.of(), this::forEachBatch, null, null);
  }

  void forEachBatch(Result.BatchConsumer consumer) throws IOException {
    forEachBatch(searched, consumer);
  }

  private <T> void forEachBatch(IndexSearch.Bound<T> bound, Result.BatchConsumer consumer)
      throws IOException {
    SavedIndex<T> index = bound.state().index;
    Dataset<T> queries = bound.queries();
    Metric<T> metric = index.index().presentMetric();
    ResultColumns.Pairing columns =
        new ResultColumns.Pairing(queries, index, true, scale, request.spec());
    FieldDistances<T> fields = new FieldDistances<>(request.metric().distanceNames(), metric);
    Strands strands = new Strands(metric);
    LongFunction<T> objects = id -> index.index().entry(id).orElseThrow().item();
    int object = 0;
    for (int from = 0; from == 0 || from < size; from += Result.BATCH_ROWS) {
      int rows = Math.min(Result.BATCH_ROWS, size - from);
      long[] queryIds = new long[rows];
      int[] ranks = new int[rows];
      for (int row = 0; row < rows; row++) {
        while (starts[queries.recordOf(object) + 1] <= from + row) {
          object++;
        }
        queryIds[row] = object;
        ranks[row] = from + row - starts[queries.recordOf(object)] + 1;
      }
      long[] matchIds = Arrays.copyOfRange(ids, from, from + rows);
      double[] apart = Arrays.copyOfRange(distances, from, from + rows);
      IntFunction<T> lefts = row -> queries.objects().get((int) queryIds[row]);
      ColumnBatch batch = columns.batch(rows, queryIds, matchIds, ranks, apart);
      batch = fields.addTo(batch, lefts, row -> objects.apply(matchIds[row]), _ -> false);
      consumer.accept(strands.addTo(batch, lefts, matchIds, objects, apart, _ -> false));
    }
  }
}
