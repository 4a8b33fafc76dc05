package io.sextant.table;

import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Labelled;
import io.sextant.io.SavedIndex;
import io.sextant.join.Join;
import io.sextant.join.Joins;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Queries, and the data that they search, as objects of one type.
 *
 * @param self whether they are one table, which is joined with itself
 * @param saved the index to search, if there is one; {@code data} is then only a sample of it
 */
record JoinSides<T>(
    Dataset<T> queries, Dataset<T> data, boolean self, @Nullable SavedIndex<T> saved) {
  /** Reads the sides of a search, whose first table is the data. */
  static JoinSides<?> ofSearch(TableJob job) throws IOException {
    if (job.isSearchedAsSaved(job.first)) {
      return against(job, job.readSecond(job.open(job.first).sample()), job.first);
    }
    Dataset<?> data = job.readFirst(Request.NO_MATCH);
    return of(job.readSecond(data), data);
  }

  /** Reads the sides of a join, whose first table gives the queries. */
  static JoinSides<?> ofJoin(TableJob job) throws IOException {
    Table right = job.second;
    boolean asSaved = job.isSearchedAsSaved(right == null ? job.first : right);
    if (right == null) {
      return asSaved ? of(job.open(job.first)) : of(job.readFirst(Request.NO_MATCH));
    }
    Dataset<?> left = readLeft(job);
    return asSaved ? against(job, left, right) : of(left, job.readSecond(left));
  }

  /** Reads the first of two sides. */
  static Dataset<?> readLeft(TableJob job) throws IOException {
    Dataset<?> left = job.readFirst(Request.NO_MATCH);
    UsageException.check(
        left.type() != DataType.DISTANCES,
        "a distance matrix is joined with itself; for new rows, use `search()`");
    return left;
  }

  private static <T> JoinSides<T> of(SavedIndex<T> both) throws IOException {
    Dataset<T> sample = both.sample();
    return new JoinSides<>(sample, sample, true, both);
  }

  static <T> JoinSides<T> of(Dataset<T> both) {
    return new JoinSides<>(both, both, true, null);
  }

  static JoinSides<?> of(Dataset<?> queries, Dataset<?> data) throws InputException {
    return as(data.commonType(queries), queries, data);
  }

  private static <T> JoinSides<T> as(DataType<T> type, Dataset<?> queries, Dataset<?> data)
      throws InputException {
    return new JoinSides<>(queries.as(type), data.as(type), false, null);
  }

  /** Pairs queries with a saved index, whose type may be too narrow for them. */
  private static JoinSides<?> against(TableJob job, Dataset<?> queries, Table table)
      throws IOException {
    SavedIndex<?> index = job.open(table);
    if (job.request.sharesConditions()) {
      job.request.checkConditions(queries, index.load(job.searchedReader().limit(1)));
    }
    DataType<?> both = index.sample().commonType(queries);
    if (both == index.type()) {
      return against(queries, index);
    } else if (both instanceof VectorType && index.size() > 0) {
      return against(queries, job.open(table, VectorType.DOUBLES));
    } else if (index.size() > 0) {
      job.request.note(
          (index.name()
                  + ": it holds "
                  + index.type()
                  + " but "
                  + queries.name()
                  + " needs "
                  + both)
              + ", so its records are loaded and indexed anew");
    }
    return of(queries, index.load(job.searchedReader()));
  }

  private static <T> JoinSides<T> against(Dataset<?> queries, SavedIndex<T> index)
      throws IOException {
    return new JoinSides<>(queries.as(index.type()), index.sample(), false, index);
  }

  Labelled left() {
    return self ? right() : queries;
  }

  Labelled right() {
    return saved == null ? data : saved;
  }

  T leftObject(long id) {
    return self ? rightObject(id) : queries.objects().get((int) id);
  }

  T rightObject(long id) {
    return saved == null
        ? data.objects().get((int) id)
        : saved.index().entry(id).orElseThrow().item();
  }

  /** Returns the join of the queries, on the left, with the data, under the tables' keys. */
  Join<T> join(Request request, IndexBuilder<T> builder, Search search) {
    Join<T> all = allPairs(request, builder, search);
    return request.spec().is(Setting.ONE_TO_ONE) ? all.oneToOne() : all;
  }

  private Join<T> allPairs(Request request, IndexBuilder<T> builder, Search search) {
    if (saved != null) {
      return self
          ? Joins.self(saved.index(), search)
          : Joins.between(queries.objects(), saved.index(), search);
    }
    if (self) {
      return Joins.self(data.objects(), builder, search).keys(data.keys().forMatching());
    } else if (queries.keys().sharesNoneWith(data.keys())) {
      request.noteNoCommonKey(queries.name(), data.name());
    }
    Join<T> join = Joins.between(queries.objects(), data.objects(), builder, search);
    // A side without objects has no keys, and gives no pairs.
    return queries.size() == 0 || data.size() == 0
        ? join
        : join.keys(queries.keys().forMatching(), data.keys().forMatching());
  }
}
