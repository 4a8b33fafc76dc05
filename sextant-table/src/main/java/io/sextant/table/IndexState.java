package io.sextant.table;

import io.sextant.Search;
import io.sextant.internal.index.AllowedIds;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.SavedIndex;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The records of a {@link TableIndex} between two changes. */
final class IndexState<T> {
  /**
   * Says which records may match.
   *
   * @param ids null for any; an array, since a list would be compared for each search
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Restriction(List<String> conditions, String @Nullable [] ids) {
    boolean allowsAll() {
      return conditions.isEmpty() && ids == null;
    }
  }

  /** Each restriction may keep an index of its own records, so only a few are remembered. */
  private static final int REMEMBERED = 8;

  final SavedIndex<T> index;

  /** Shows how queries are to be read. */
  final Dataset<T> sample;

  private final LinkedHashMap<Restriction, AllowedIds> recent = new LinkedHashMap<>();

  private IndexState(SavedIndex<T> index) throws IOException {
    this.index = index;
    sample = index.sample();
  }

  static <T> IndexState<T> of(SavedIndex<T> index) throws IOException {
    return new IndexState<>(index);
  }

  /** Returns {@code search} among some records. The {@code tester} has the conditions. */
  Search restrict(Search search, Restriction restriction, DataReader tester) throws InputException {
    if (restriction.allowsAll()) {
      return search;
    }
    AllowedIds allowed;
    synchronized (recent) {
      allowed = recent.get(restriction);
    }
    if (allowed == null) {
      allowed = AllowedIds.of(passing(restriction, tester));
    }
    synchronized (recent) {
      recent.putLast(restriction, allowed);
      if (recent.size() > REMEMBERED) {
        recent.pollFirstEntry();
      }
    }
    return search.accepting(allowed);
  }

  private long[] passing(Restriction restriction, DataReader tester) throws InputException {
    LongStream candidates =
        restriction.ids == null
            ? index.index().ids()
            : Arrays.stream(restriction.ids)
                .map(index.index()::idOf)
                .flatMapToLong(OptionalLong::stream);
    long[] ids = candidates.toArray();
    return restriction.conditions.isEmpty() ? ids : index.idsWhere(ids, tester);
  }
}
