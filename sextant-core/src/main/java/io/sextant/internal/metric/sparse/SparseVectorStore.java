package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sparse vectors. A value is kept as the bits of a float if all fit in one, or else of a double.
 */
final class SparseVectorStore extends SparseStore<SparseVector> {
  private final UsedIndexes used;
  private final boolean signed;

  private SparseVectorStore(
      SparseDistance distance, SparseRows rows, UsedIndexes used, boolean signed, double most) {
    super(distance, rows, most);
    this.used = used;
    this.signed = signed;
  }

  static SparseVectorStore pack(
      SparseDistance distance, List<? extends SparseVector> items, Workers workers) {
    int[] lengths = new int[items.size()];
    double[] squares = new double[lengths.length];
    boolean signed = false;
    boolean floats = true;
    long total = 0;
    for (int row = 0; row < lengths.length; row++) {
      SparseVector vector = items.get(row);
      try {
        squares[row] = SparseMetric.square(vector);
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
      lengths[row] = vector.size();
      total += vector.size();
      for (int i = 0; i < vector.size(); i++) {
        signed |= vector.value(i) < 0;
        floats &= (float) vector.value(i) == vector.value(i);
      }
    }
    UsedIndexes used = UsedIndexes.of(items);
    SparseRows rows =
        SparseRows.of(
            lengths,
            Numbers.allocate(total, used.size()),
            Numbers.allocate(total, floats ? 0xFFFFFFFFL : -1),
            squares,
            workers);
    workers.split(lengths.length, (from, to) -> write(items, from, to, used, rows));
    return new SparseVectorStore(
        distance, rows, used, signed, Arrays.stream(squares).max().orElse(0));
  }

  private static void write(
      List<? extends SparseVector> items, int from, int to, UsedIndexes used, SparseRows rows) {
    Numbers.Writer terms = new Numbers.Writer(rows.terms().values(), rows.terms().start(from));
    Numbers.Writer values = new Numbers.Writer(rows.values(), rows.terms().start(from));
    boolean floats = rows.values().width() == Float.BYTES;
    for (SparseVector vector : items.subList(from, to)) {
      for (int i = 0; i < vector.size(); i++) {
        terms.add(used.find(vector.index(i)));
        double value = vector.value(i);
        values.add(
            floats ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
      }
    }
    terms.finish();
    values.finish();
  }

  static SparseVectorStore open(SparseDistance distance, Loader in) {
    SparseRows rows = SparseRows.open(in);
    int size = in.readInt(0, Integer.MAX_VALUE);
    UsedIndexes used = new UsedIndexes(size, in.readNumbers(), in.readNumbers());
    in.require(used.indexes().bytes() >= size, "it has more terms than indexes");
    return new SparseVectorStore(distance, rows, used, in.readBoolean(), in.readDouble());
  }

  @Override
  public void save(Saver out, @Nullable Codec<SparseVector> codec) {
    rows.save(out);
    out.writeInt(used.size());
    out.writeNumbers(used.indexes());
    out.writeNumbers(used.slots());
    out.writeBoolean(signed);
    out.writeDouble(mostSquare);
  }

  @Override
  void readValues(long start, TermVector out) {
    Column column = rows.values().column();
    boolean floats = rows.values().width() == Float.BYTES;
    for (int i = 0; i < out.size; i++) {
      out.values[i] =
          floats
              ? column.getFloat((start + i) * Float.BYTES)
              : column.getDouble((start + i) * Double.BYTES);
    }
  }

  /** Reads a row, with its indexes in place of its terms. */
  private void readIndexed(int row, TermVector out) {
    read(row, out);
    for (int i = 0; i < out.size; i++) {
      out.terms[i] = used.index(out.terms[i]);
    }
  }

  @Override
  public int termCount() {
    return used.size();
  }

  @Override
  public boolean isSigned() {
    return signed;
  }

  @Override
  public BiConsumer<SparseVector, TermVector> newQueryReader() {
    return (query, out) -> {
      var _ = SparseMetric.square(query);
      out.clear();
      out.reserve(query.size());
      for (int i = 0; i < query.size(); i++) {
        out.add(used.find(query.index(i)), query.value(i));
      }
    };
  }

  @Override
  public Scorer<SparseVector> newScorer() {
    if (distance != SparseDistance.EUCLIDEAN) {
      return super.newScorer();
    }
    return new Scorer<>() {
      private final TermVector other = new TermVector();
      private SparseVector query = SparseVector.ofDense();

      @Override
      public void bind(SparseVector object) {
        var _ = SparseMetric.square(object);
        query = object;
      }

      @Override
      public double distance(int row, double limit) {
        readIndexed(row, other);
        return SparseMetric.euclidean(query, other.terms, other.values, other.size);
      }

      @Override
      public SparseVector get(int row) {
        return SparseVectorStore.this.get(row);
      }
    };
  }

  @Override
  public SparseVector get(int row) {
    TermVector vector = new TermVector();
    readIndexed(row, vector);
    return SparseVector.of(
        Arrays.copyOf(vector.terms, vector.size), Arrays.copyOf(vector.values, vector.size));
  }

  @Override
  public Store<SparseVector> select(int[] chosen, Workers workers) {
    return new SparseVectorStore(distance, rows.select(chosen, workers), used, signed, mostSquare);
  }

  /** Rows of zeros have a cosine of 0 with each other, so no group may take them for one. */
  private boolean standsAlone(int row) {
    return distance == SparseDistance.COSINE && rows.terms().length(row) == 0;
  }

  @Override
  public long hash(int row) {
    return standsAlone(row) ? row : 31 * rows.terms().hash(row) + rows.valueRows().hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return standsAlone(row)
        ? row == other
        : rows.terms().same(row, other) && rows.valueRows().same(row, other);
  }

  @Override
  public long bytes() {
    return rows.bytes() + used.indexes().bytes() + used.slots().bytes();
  }
}
