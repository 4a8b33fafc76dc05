package io.sextant.internal.filter.infix;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A trie over the rows' prefixes, with the rows in its order, so that each node is a range of them.
 *
 * @param nodes in breadth-first order from the root, four ints each: its symbol, its first row, the
 *     row after its last, and its first child. The next node's first child ends its own, so a spare
 *     node comes last.
 */
public record Trie<T>(Infixes<T> infixes, Column nodes) implements Filter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "trie";

  /** The symbol of the child that holds the rows which end at its parent. No row has it. */
  static final int END = 0;

  private static final int FIELDS = 4;

  /** So few rows are quicker to measure than to tell apart. */
  private static final int LEAF_ROWS = 2;

  /** A walk reads 64 letters of the query, and no prefix over twice as long is nearer than none. */
  private static final int DEEPEST = 2 * Long.SIZE;

  /** Builds the filter for a store that has rows. */
  public static <T> BuiltFilter<T> arrange(Store<T> unordered, Workers workers) {
    Builder builder = new Builder(unordered.infixes().orElseThrow());
    Column nodes = builder.build(workers);
    Store<T> store = unordered.select(builder.order, workers);
    return new BuiltFilter<>(
        builder.order, store, new Trie<>(store.infixes().orElseThrow(), nodes), 0);
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    Infixes<T> infixes =
        store
            .infixes()
            .filter(Infixes::fromStart)
            .orElseThrow(() -> in.corrupt("its objects are not compared by prefix"));
    return new Trie<>(infixes, in.readColumn());
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(TAG, VERSION, () -> out.writeColumn(nodes));
  }

  @Override
  public long bytes() {
    return nodes.bytes();
  }

  @Override
  public Candidates<T> newCandidates() {
    return new TrieCandidates<>(this);
  }

  int symbol(int node) {
    return field(node, 0);
  }

  int firstRow(int node) {
    return field(node, 1);
  }

  int endRow(int node) {
    return field(node, 2);
  }

  int firstChild(int node) {
    return field(node, 3);
  }

  private int field(int node, int field) {
    return nodes.getInt(((long) node * FIELDS + field) * Integer.BYTES);
  }

  /** Sorts the rows by one more letter at each level. */
  private static final class Builder {
    private final Sequences symbols;
    private final int[] order;

    /** For the rows of one node, each one's next symbol above its number. */
    private final long[] keys;

    private final int[] counts;
    private int[] nodes = new int[16 * FIELDS];
    private int size;

    Builder(Infixes<?> infixes) {
      symbols = infixes.symbols();
      order = IntStream.range(0, symbols.size()).toArray();
      keys = new long[order.length];
      counts = new int[infixes.kinds()];
    }

    Column build(Workers workers) {
      add(END, 0, order.length);
      for (int depth = 0, node = 0; node < size; depth++) {
        workers.checkCancelled();
        for (int levelEnd = size; node < levelEnd; node++) {
          int at = node * FIELDS;
          nodes[at + 3] = size;
          boolean ended = node > 0 && nodes[at] == END;
          if (!ended && depth < DEEPEST && nodes[at + 2] - nodes[at + 1] > LEAF_ROWS) {
            split(nodes[at + 1], nodes[at + 2], depth);
          }
        }
      }
      add(END, 0, 0);
      nodes[size * FIELDS - 1] = size - 1;
      Column column = Column.allocate((long) size * FIELDS * Integer.BYTES);
      column.write(0, nodes, 0, size * FIELDS);
      return column;
    }

    private void split(int from, int to, int depth) {
      for (int i = from; i < to; i++) {
        int row = order[i];
        long symbol =
            depth < symbols.length(row) ? symbols.values().get(symbols.start(row) + depth) : END;
        keys[i] = symbol << Integer.SIZE | row;
      }
      if (to - from < counts.length) {
        splitBySorting(from, to);
      } else {
        splitByCounting(from, to);
      }
    }

    private void splitBySorting(int from, int to) {
      Arrays.sort(keys, from, to);
      for (int i = from, first = from; i < to; i++) {
        order[i] = (int) keys[i];
        if (i + 1 == to || symbolAt(i + 1) != symbolAt(i)) {
          add(symbolAt(i), first, i + 1);
          first = i + 1;
        }
      }
    }

    private void splitByCounting(int from, int to) {
      Arrays.fill(counts, 0);
      for (int i = from; i < to; i++) {
        counts[symbolAt(i)]++;
      }
      for (int symbol = 0, first = from; symbol < counts.length; symbol++) {
        int count = counts[symbol];
        counts[symbol] = first;
        if (count > 0) {
          add(symbol, first, first + count);
        }
        first += count;
      }
      for (int i = from; i < to; i++) {
        order[counts[symbolAt(i)]++] = (int) keys[i];
      }
    }

    private int symbolAt(int place) {
      return (int) (keys[place] >>> Integer.SIZE);
    }

    private void add(int symbol, int from, int to) {
      int at = size++ * FIELDS;
      if (at == nodes.length) {
        nodes = Arrays.copyOf(nodes, Math.multiplyExact(at, 2));
      }
      nodes[at] = symbol;
      nodes[at + 1] = from;
      nodes[at + 2] = to;
    }
  }
}
