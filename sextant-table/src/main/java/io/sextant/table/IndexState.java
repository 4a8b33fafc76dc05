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

  /** The records that pass a restriction, of those whose ids are below {@code nextId}. */
  private record Passing(AllowedIds ids, long nextId) {}

  private final long nextId;
  private final LinkedHashMap<Restriction, Passing> recent = new LinkedHashMap<>();

  private IndexState(SavedIndex<T> index) throws IOException {
    this.index = index;
    sample = index.sample();
    nextId = index.index().info().nextId();
  }

  /**
   * @param earlier the state before a change that kept the records' ids, or null. Its conditions
   *     then need testing only on the new records.
   */
  static <T> IndexState<T> of(SavedIndex<T> index, @Nullable IndexState<?> earlier)
      throws IOException {
    IndexState<T> state = new IndexState<>(index);
    if (earlier != null && earlier.index.keptTypes().equals(index.keptTypes())) {
      synchronized (earlier.recent) {
        state.recent.putAll(earlier.recent);
      }
      // Removed records stay among the ids, so those are found anew once half are gone.
      state
          .recent
          .entrySet()
          .removeIf(known ->
              known.getKey().ids != null || known.getValue().ids.size() > 2 * index.size());
    }
    return state;
  }

  /** Returns {@code search} among some records. The {@code tester} has the conditions. */
  Search restrict(Search search, Restriction restriction, DataReader tester) throws InputException {
    if (restriction.allowsAll()) {
      return search;
    }
    Passing known;
    synchronized (recent) {
      known = recent.get(restriction);
    }
    if (known == null) {
      known = new Passing(AllowedIds.of(passing(restriction, tester)), nextId);
    } else if (known.nextId < nextId) {
      long[] added = index.index().idsFrom(known.nextId).toArray();
      known = new Passing(known.ids.plus(index.idsWhere(added, tester)), nextId);
    }
    synchronized (recent) {
      recent.putLast(restriction, known);
      if (recent.size() > REMEMBERED) {
        recent.pollFirstEntry();
      }
    }
    return search.accepting(known.ids);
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
