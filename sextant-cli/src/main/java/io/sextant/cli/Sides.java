package io.sextant.cli;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Labelled;
import io.sextant.io.SavedIndex;
import io.sextant.join.Join;
import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Queries, and the data that they search, as objects of one type.
 *
 * @param self whether they are one file, which is joined with itself
 * @param saved the index to search, if there is one; {@code data} is then only a sample of it
 */
record Sides<T>(Dataset<T> queries, Dataset<T> data, boolean self, @Nullable SavedIndex<T> saved) {
  static <T> Sides<T> of(SavedIndex<T> both) throws IOException {
    Dataset<T> sample = both.sample();
    return new Sides<>(sample, sample, true, both);
  }

  static <T> Sides<T> of(Dataset<T> both) {
    return new Sides<>(both, both, true, null);
  }

  static Sides<?> of(Dataset<?> queries, Dataset<?> data) throws InputException {
    return as(data.commonType(queries), queries, data);
  }

  private static <T> Sides<T> as(DataType<T> type, Dataset<?> queries, Dataset<?> data)
      throws InputException {
    return new Sides<>(queries.as(type), data.as(type), false, null);
  }

  Labelled left() {
    return self ? right() : queries;
  }

  Labelled right() {
    return saved == null ? data : saved;
  }

  /** Joins the queries, on the left, with the data, and has {@code ending} run that join. */
  JoinStatistics join(
      IndexBuilder<T> builder,
      Search search,
      MatchOptions match,
      Function<Join<T>, JoinStatistics> ending)
      throws InputException {
    try {
      return WrongCall.ifRefused(() -> ending.apply(start(builder, search, match)));
    } catch (InvalidObjectException e) {
      throw (e.isOfQuery() ? queries : data).locate(e);
    }
  }

  private Join<T> start(IndexBuilder<T> builder, Search search, MatchOptions match) {
    if (saved != null) {
      Index<T> index = saved.index();
      return self ? Joins.self(index, search) : Joins.between(queries.objects(), index, search);
    }
    Join<T> join =
        self
            ? Joins.self(data.objects(), builder, search)
            : Joins.between(queries.objects(), data.objects(), builder, search);
    if (match.same.length > 0) {
      join =
          self
              ? join.same(data.keys().same())
              : join.same(queries.keys().same(), data.keys().same());
    }
    List<List<String>> left = queries.keys().different();
    List<List<String>> right = data.keys().different();
    // A side without objects has no keys, and gives no pairs.
    if (!left.isEmpty() && !right.isEmpty()) {
      WrongCall.check(
          left.size() == right.size(), "--different must name as many columns in each file");
      for (int i = 0; i < left.size(); i++) {
        join = self ? join.different(left.get(i)) : join.different(left.get(i), right.get(i));
      }
    }
    return join;
  }
}
