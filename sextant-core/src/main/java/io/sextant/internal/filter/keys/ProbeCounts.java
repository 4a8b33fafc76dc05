package io.sextant.internal.filter.keys;

import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The work of a mean query, found by probing a sample of the rows with other rows. So it sees the
 * crowded buckets that shared prefixes and skewed alphabets make.
 *
 * @param probes the keys looked up, or infinity if they do not reach the radius
 * @param sifted the entries that have those keys
 * @param passed those of them that pass the sketch test
 * @param refined the different rows among those
 */
record ProbeCounts(double probes, double sifted, double passed, double refined) {
  private static final int MOST_QUERIES = 128;
  private static final int MOST_PROBES = 1 << 13;

  static <T> ProbeCounts run(Keys.Scheme<T> scheme, Store<T> store, double radius) {
    SplittableRandom random = new SplittableRandom(1);
    Keys.Reader<T> reader = scheme.newReader();
    int size = Math.min(store.size(), 2 * (int) Math.sqrt(store.size()));
    SampleTable sample =
        new SampleTable(reader, scheme, random.ints(size, 0, store.size()).toArray());
    KeyList keys = new KeyList(KeyCandidates.mostProbes(store.size()));
    int queries = 0;
    int probes = 0;
    for (; queries < Math.min(MOST_QUERIES, size) && probes < MOST_PROBES; queries++) {
      int row = random.nextInt(store.size());
      long sketch = reader.start(store.get(row));
      keys.clear();
      while (reader.floor() <= radius) {
        if (!reader.probe(radius, keys)) {
          return new ProbeCounts(Double.POSITIVE_INFINITY, 0, 0, 0);
        }
      }
      probes += keys.size();
      sample.lookUp(row, sketch, keys);
    }
    double scale = (double) store.size() / size / queries;
    return new ProbeCounts(
        (double) probes / queries,
        sample.sifted * scale,
        sample.passed * scale,
        sample.refined * scale);
  }

  /** The keys of some rows, in a chained hash table, and counts of what queries meet there. */
  private static final class SampleTable {
    private static final int NONE = -1;

    private final int[] rows;
    private final int keysPerRow;
    private final long[] sketches;
    private final int[] lastQuery;
    private final Buckets buckets;
    private final int[] heads;
    private final int[] links;
    private final long[] keys;

    long sifted;
    long passed;
    long refined;
    private int query;

    SampleTable(Keys.Reader<?> reader, Keys.Scheme<?> scheme, int[] rows) {
      this.rows = rows;
      keysPerRow = scheme.keysPerRow();
      sketches = new long[rows.length];
      lastQuery = new int[rows.length];
      keys = new long[rows.length * keysPerRow];
      links = new int[keys.length];
      buckets = Buckets.forEntries(4L * keys.length, Long.SIZE);
      heads = new int[buckets.count()];
      Arrays.fill(heads, NONE);
      KeyList list = new KeyList(Integer.MAX_VALUE);
      for (int member = 0; member < rows.length; member++) {
        list.clear();
        reader.readRow(rows[member], list);
        sketches[member] = list.sketch();
        for (int i = 0; i < list.size(); i++) {
          int entry = member * keysPerRow + i;
          keys[entry] = list.key(i);
          links[entry] = heads[buckets.of(keys[entry])];
          heads[buckets.of(keys[entry])] = entry;
        }
      }
    }

    void lookUp(int queryRow, long sketch, KeyList probes) {
      query++;
      for (int i = 0; i < probes.size(); i++) {
        for (int entry = heads[buckets.of(probes.key(i))]; entry != NONE; entry = links[entry]) {
          int member = entry / keysPerRow;
          if (keys[entry] != probes.key(i) || rows[member] == queryRow) {
            continue;
          }
          sifted++;
          if (Long.bitCount(sketches[member] ^ sketch) <= probes.slack(i)) {
            passed++;
            refined += lastQuery[member] == query ? 0 : 1;
            lastQuery[member] = query;
          }
        }
      }
    }
  }
}
