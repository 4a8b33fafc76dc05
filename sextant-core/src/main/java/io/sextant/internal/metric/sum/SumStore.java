package io.sextant.internal.metric.sum;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.EncodedObjects;
import io.sextant.internal.metric.HeapStore;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.Summand;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.LazyList;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Part;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A user's objects, with each of their parts in the store of its own metric.
 *
 * @param ofFields whether the objects are lists of texts, arrays and bits
 */
record SumStore<T>(List<? extends T> items, List<Term<T, ?>> terms, boolean ofFields)
    implements Store<T> {
  /**
   * One part of every row.
   *
   * @param store has a neighbour's value for each row that lacks the part, so that rows keep their
   *     numbers. It is empty if all rows lack it.
   * @param missing those rows
   */
  record Term<T, P>(Part<T, P> part, Store<P> store, BitSet missing) {
    static <T, P> Term<T, P> pack(Part<T, P> part, List<? extends T> items, Workers workers) {
      BitSet missing = new BitSet();
      for (int row = 0; part.isOptional() && row < items.size(); row++) {
        missing.set(row, part.isMissingFrom(items.get(row)));
      }
      int[] sources = sources(missing, items.size());
      List<P> values = Arrays.stream(sources).mapToObj(items::get).map(part.getter()).toList();
      try {
        return new Term<>(part, BuiltIn.storeFor(part.metric(), values, workers), missing);
      } catch (InvalidObjectException e) {
        int row = (int) e.position();
        throw row < 0 || sources[row] == row ? e : e.at("item", sources[row]);
      }
    }

    /** Returns the row whose value each row has in the store. */
    private static int[] sources(BitSet missing, int rows) {
      int source = missing.nextClearBit(0);
      int[] sources = new int[source < rows ? rows : 0];
      for (int row = 0; row < sources.length; row++) {
        source = missing.get(row) ? source : row;
        sources[row] = source;
      }
      return sources;
    }

    Term<T, P> select(int[] rows, Workers workers) {
      BitSet selected = new BitSet();
      for (int row = 0; !missing.isEmpty() && row < rows.length; row++) {
        selected.set(row, missing.get(rows[row]));
      }
      return new Term<>(part, store.size() == 0 ? store : store.select(rows, workers), selected);
    }

    void save(Saver out) {
      if (part.isOptional()) {
        out.writeInts(missing.stream().toArray());
      }
      if (savesItself(part)) {
        new StoreFormat<>(part.metric(), null).save(store, out);
      }
    }

    /** A part that would need a codec of its own is taken from the whole objects instead. */
    static <T, P> Term<T, P> open(Part<T, P> part, List<T> items, Loader in) {
      BitSet missing = new BitSet();
      for (int row : part.isOptional() ? in.readInts() : new int[0]) {
        in.require(row >= 0 && row < items.size(), "a row that lacks a part is out of range");
        missing.set(row);
      }
      if (savesItself(part)) {
        return new Term<>(part, new StoreFormat<>(part.metric(), null).open(in), missing);
      }
      int[] sources = sources(missing, items.size());
      List<P> values =
          new LazyList<>(sources.length, row -> part.getter().apply(items.get(sources[row])));
      return new Term<>(part, new HeapStore<>(values, part.metric()), missing);
    }

    private static boolean savesItself(Part<?, ?> part) {
      return part.metric() instanceof BuiltIn<?> builtIn
          && builtIn.identity().dataType().isPresent();
    }
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public T get(int row) {
    return items.get(row);
  }

  @Override
  public Scorer<T> newScorer() {
    return new SumScorer<>(this);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new SumStore<>(
        Arrays.stream(rows).mapToObj(this::get).toList(),
        terms.stream().<Term<T, ?>>map(term -> term.select(rows, workers)).toList(),
        ofFields);
  }

  @Override
  public long hash(int row) {
    long hash = 0;
    for (Object field : contents(row)) {
      // The usual factor of 31 would give short codes in two fields the same few hashes.
      hash = (hash + Arrays.deepHashCode(new Object[] {field})) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }

  @Override
  public List<Summand<T, ?>> summands() {
    return Summands.of(this);
  }

  @Override
  public boolean same(int row, int other) {
    return Arrays.deepEquals(contents(row), contents(other));
  }

  /** Objects that agree in every part may differ elsewhere, so the whole of each is compared. */
  private Object[] contents(int row) {
    return ofFields ? ((List<?>) items.get(row)).toArray() : new Object[] {items.get(row)};
  }

  @Override
  public void save(Saver out, @Nullable Codec<T> codec) {
    EncodedObjects.save(items, codec, out);
    terms.forEach(term -> term.save(out));
  }

  @Override
  public long bytes() {
    return (long) size() * Integer.BYTES
        + terms.stream().mapToLong(term -> term.store.bytes()).sum();
  }

  @Override
  public boolean callsUserCode() {
    return terms.stream().anyMatch(term -> term.store.callsUserCode());
  }

  @Override
  public OptionalDouble nanosPerCall() {
    double nanos =
        terms.stream().mapToDouble(term -> term.store.nanosPerCall().orElse(Double.NaN)).sum();
    return Double.isNaN(nanos) ? OptionalDouble.empty() : OptionalDouble.of(nanos);
  }
}
