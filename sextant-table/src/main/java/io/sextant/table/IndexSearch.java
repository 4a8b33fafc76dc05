package io.sextant.table;

import io.sextant.Search;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.metric.DataType;
import io.sextant.metric.Similarity;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A search of a {@link TableIndex} whose settings have been checked, to run with any queries and
 * from any thread. Each run sees the index as it is then.
 */
public final class IndexSearch {
  /** Queries as objects of an index's type, and what to find for them. */
  record Bound<T>(IndexState<T> state, Dataset<T> queries, Search search) {}

  private final IndexHolder holder;
  private final Request request;
  private final Execution execution;
  private final Search search;
  private final Similarity.Scale scale;
  private final DataReader queryReader;
  private final DataReader tester;
  private final IndexState.Restriction restriction;

  IndexSearch(IndexHolder holder, Request request, IndexState.Restriction restriction) {
    this.holder = holder;
    this.request = request;
    this.restriction = restriction;
    execution = request.execution();
    search = request.requiredSearch().using(execution);
    scale = request.similarityScale(holder.state().index.index().presentMetric());
    queryReader = request.secondTable(true).reader(request::note);
    tester = restriction.conditions().isEmpty() ? queryReader : request.firstReader();
  }

  private IndexSearch(IndexSearch base, IndexState.Restriction restriction, Search search) {
    holder = base.holder;
    request = base.request;
    this.restriction = restriction;
    this.search = search;
    execution = search.executionOr(base.execution);
    scale = base.scale;
    queryReader = base.queryReader;
    tester = base.tester;
  }

  /** Returns this search, to run as {@code other} says. */
  public IndexSearch using(Execution other) {
    return new IndexSearch(this, restriction, search.using(other));
  }

  /**
   * Returns this search among the records with these ids. Those that the index lacks are ignored.
   */
  public IndexSearch among(List<String> ids) {
    return new IndexSearch(
        this,
        new IndexState.Restriction(restriction.conditions(), ids.toArray(String[]::new)),
        search);
  }

  /**
   * Returns this search with a limit on the matches of one call, which bounds its memory. A call
   * that would pass it throws {@link io.sextant.run.TooManyHitsException}.
   */
  public IndexSearch allowing(int matches) {
    return new IndexSearch(this, restriction, search.allowing(matches));
  }

  /** Returns each query's matches. */
  public Matches find(Table queries) throws IOException {
    return Matches.of(bind(queries), request, scale);
  }

  /** Returns the number of each query's matches, without listing them. */
  public long[] count(Table queries) throws IOException {
    return count(bind(queries));
  }

  private static <T> long[] count(Bound<T> bound) throws InputException {
    Dataset<T> queries = bound.queries;
    return PairFinder.ofRecords(
        queries,
        TableJob.located(
            queries,
            queries,
            () -> bound.state.index.index().countAll(queries.objects(), bound.search)));
  }

  /** Runs the search, and returns the rows of {@link Sextant#search}. */
  public Result rows(Table queries) throws IOException {
    JobStatistics statistics = new JobStatistics();
    Bound<?> bound = bind(queries);
    statistics.lap("read_seconds");
    Result.Producer<Result.BatchConsumer> rows;
    long hits;
    if (request.spec().is(Setting.COUNT)) {
      long[] counts = count(bound);
      hits = Arrays.stream(counts).sum();
      rows = consumer -> consumer.accept(ResultColumns.counts(bound.queries, i -> counts[i]));
    } else {
      Matches matches = Matches.of(bound, request, scale);
      hits = matches.size();
      rows = matches::forEachBatch;
    }
    statistics.lap("search_seconds");
    statistics.putCounts(bound.state.index.size(), bound.queries.size(), hits);
    List<Path> inputs = queries.path == null ? List.of() : List.of(queries.path);
    return new Result(request, statistics, inputs, rows, null, null);
  }

  private Bound<?> bind(Table table) throws IOException {
    IndexState<?> state = holder.state();
    Dataset<?> queries = read(table, state.sample);
    DataType<?> both = state.sample.commonType(queries);
    if (both != state.index.type() && both instanceof VectorType && state.index.size() > 0) {
      holder.widen(request);
      state = holder.state();
    }
    return bind(state, queries);
  }

  private <T> Bound<T> bind(IndexState<T> state, Dataset<?> queries) throws InputException {
    return new Bound<>(
        state, queries.as(state.index.type()), state.restrict(search, restriction, tester));
  }

  private Dataset<?> read(Table table, Dataset<?> sample) throws InputException {
    if (table.source == null) {
      return queryReader.parseQueries(table.name, table.values, sample);
    }
    Dataset<?> queries;
    try {
      queries = queryReader.readQueries(table.rows(execution, execution.progress()), sample);
    } catch (InputException e) {
      throw Request.ofSecondTable(e);
    }
    request.checkLabels(queries);
    if (queries.size() < queries.records()) {
      request.noteEmpty(queries.tally(), Request.NO_MATCH);
    }
    return queries;
  }
}
