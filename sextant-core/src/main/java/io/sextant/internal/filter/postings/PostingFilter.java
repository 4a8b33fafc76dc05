package io.sextant.internal.filter.postings;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * For each term, a list of the rows that have it. A posting is a long: the row, its weight for the
 * term, and its <i>tail</i>, which is the length of its unit vector on that term and commoner ones.
 * A list runs from the longest tail down, so that {@link PostingCandidates} can stop early in it.
 *
 * @param starts a long for each list, where it starts among the postings, and one for the end
 */
public record PostingFilter<T>(TermVectors<T> vectors, int rows, Column starts, Column postings)
    implements Filter<T> {
  public static final String TAG = "postings";

  /** A tail is rounded up to one of so many steps, of which the last is just above 1. */
  static final int TAIL_STEPS = 64;

  static final double LONGEST_TAIL = 1.001;
  static final double TAIL_STEP = LONGEST_TAIL / TAIL_STEPS;

  private static final int TAIL_SHIFT = 48;

  /** Each part of the rows counts every list for itself. */
  private static final int MOST_PARTS = 8;

  /** Up to this length, sorting by insertion is quicker than by counting. */
  private static final int SHORT_LIST = 16;

  static int row(long posting) {
    return (int) posting;
  }

  static int weight(long posting) {
    return (int) (posting >>> Integer.SIZE) & 0xFFFF;
  }

  /** Returns the least posting whose tail is at least {@code steps}. */
  static long leastWithTail(int steps) {
    return (long) steps << TAIL_SHIFT;
  }

  private static int tail(long posting) {
    return (int) (posting >>> TAIL_SHIFT);
  }

  /** Builds the lists, and leaves the rows in their order. */
  public static <T> BuiltFilter<T> arrange(Store<T> store, Workers workers) {
    TermVectors<T> vectors = store.termVectors().orElseThrow();
    int rows = store.size();
    int lists = Math.multiplyExact(vectors.termCount(), vectors.isSigned() ? 2 : 1);
    int parts = Math.clamp(rows / 1024, 1, Math.min(MOST_PARTS, workers.execution().threads()));
    long[][] places = new long[parts][lists];
    workers.each(parts, part -> count(vectors, rowsOf(part, parts, rows), places[part]));
    long[] starts = new long[lists + 1];
    for (int list = 0; list < lists; list++) {
      starts[list + 1] = starts[list];
      for (long[] own : places) {
        long count = own[list];
        own[list] = starts[list + 1];
        starts[list + 1] += count;
      }
    }
    Column postings = Column.allocate(starts[lists] * Long.BYTES);
    workers.each(
        parts, part -> fill(vectors, rowsOf(part, parts, rows), places[part], postings, workers));
    workers.forEach(
        "sorting postings",
        lists,
        () -> {
          ListSorter sorter = new ListSorter(postings);
          return (from, to) -> {
            for (int list = from; list < to; list++) {
              sorter.sort(starts[list], (int) (starts[list + 1] - starts[list]));
            }
          };
        });
    Column startColumn = Column.allocate((long) starts.length * Long.BYTES);
    startColumn.write(0, starts, 0, starts.length);
    return new BuiltFilter<>(
        IntStream.range(0, rows).toArray(),
        store,
        new PostingFilter<>(vectors, rows, startColumn, postings),
        0);
  }

  private record RowRange(int from, int to) {}

  private static RowRange rowsOf(int part, int parts, long rows) {
    return new RowRange((int) (rows * part / parts), (int) (rows * (part + 1) / parts));
  }

  private static void count(TermVectors<?> vectors, RowRange range, long[] counts) {
    TermVectors.RowReader reader = vectors.newRowReader();
    UnitVector unit = new UnitVector(vectors.isSigned());
    for (int row = range.from; row < range.to; row++) {
      reader.read(row, unit.given);
      for (int i = 0; i < unit.given.size; i++) {
        counts[unit.listAt(i)]++;
      }
    }
  }

  private static void fill(
      TermVectors<?> vectors, RowRange range, long[] places, Column postings, Workers workers) {
    TermVectors.RowReader reader = vectors.newRowReader();
    UnitVector unit = new UnitVector(vectors.isSigned());
    for (int row = range.from; row < range.to; row++) {
      workers.checkCancelled();
      reader.read(row, unit.given);
      unit.scale();
      for (int i = 0; i < unit.size; i++) {
        long tail = leastWithTail((int) (unit.tails[i] * (1 / TAIL_STEP)) + 1);
        long posting = tail | (long) unit.weights[i] << Integer.SIZE | row;
        postings.setLong(places[unit.lists[i]]++ * Long.BYTES, posting);
      }
    }
  }

  /** Sorts by falling tail. Rows with one tail stay in rising order, which suits the cache. */
  private static final class ListSorter {
    private final Column postings;
    private final int[] places = new int[TAIL_STEPS + 1];
    private long[] given = {};
    private long[] sorted = {};

    ListSorter(Column postings) {
      this.postings = postings;
    }

    void sort(long start, int length) {
      if (length < 2) {
        return;
      } else if (given.length < length) {
        given = new long[length];
        sorted = new long[length];
      }
      for (int i = 0; i < length; i++) {
        given[i] = postings.getLong((start + i) * Long.BYTES);
      }
      if (length <= SHORT_LIST) {
        insert(length);
      } else {
        distribute(length);
      }
      postings.write(start * Long.BYTES, sorted, 0, length);
    }

    private void insert(int length) {
      for (int i = 0; i < length; i++) {
        int place = i;
        for (; place > 0 && tail(sorted[place - 1]) < tail(given[i]); place--) {
          sorted[place] = sorted[place - 1];
        }
        sorted[place] = given[i];
      }
    }

    private void distribute(int length) {
      Arrays.fill(places, 0);
      for (int i = 0; i < length; i++) {
        places[tail(given[i]) - 1]++;
      }
      for (int tail = TAIL_STEPS - 1; tail > 0; tail--) {
        places[tail - 1] += places[tail];
      }
      for (int i = 0; i < length; i++) {
        sorted[places[tail(given[i])]++] = given[i];
      }
    }
  }

  /** Returns the position, in bytes, of a list's first posting. */
  long start(int list) {
    return starts.getLong((long) list * Long.BYTES) * Long.BYTES;
  }

  @Override
  public Candidates<T> newCandidates() {
    return new PostingCandidates<>(this);
  }

  @Override
  public long bytes() {
    return starts.bytes() + postings.bytes();
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          out.writeColumn(starts);
          out.writeColumn(postings);
        });
  }

  public static <T> Filter<T> open(Loader in, Store<T> store) {
    TermVectors<T> vectors =
        store.termVectors().orElseThrow(() -> in.corrupt("its filter does not suit its metric"));
    return new PostingFilter<>(vectors, store.size(), in.readColumn(), in.readColumn());
  }
}
