package io.sextant.internal.metric.series;

import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Packed series of any lengths. The numbers of {@code rows} are the bits of doubles. */
final class SeriesStore<T> implements Store<T> {
  private final VectorType<T> type;
  private final SeriesDistance measure;
  private final Sequences rows;

  /** Null until bounds are asked for, since they may take a pass over the rows. */
  private @Nullable Bounds<double[]> bounds;

  private SeriesStore(VectorType<T> type, SeriesDistance measure, Sequences rows) {
    this.type = type;
    this.measure = measure;
    this.rows = rows;
  }

  static <T> Store<T> open(VectorType<T> type, SeriesDistance measure, Loader in) {
    SeriesStore<T> store = new SeriesStore<>(type, measure, in.readSequences());
    if (in.readBoolean()) {
      store.bounds = Extents.open(in, store.size(), measure.axes(), store.kernels());
    }
    return store;
  }

  @Override
  public synchronized void save(Saver out, @Nullable Codec<T> codec) {
    out.writeSequences(rows);
    out.writeBoolean(bounds instanceof Extents);
    if (bounds instanceof Extents extents) {
      extents.save(out);
    }
  }

  static <T> Store<T> pack(
      VectorType<T> type, SeriesDistance measure, List<? extends T> items, Workers workers) {
    int[] lengths = new int[items.size()];
    long total = 0;
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] = type.length(items.get(row));
      total += lengths[row];
    }
    Column column = Column.allocate(total * Double.BYTES);
    Sequences rows = Sequences.of(lengths, new Numbers(column, Double.BYTES, -1), workers);
    for (int row = 0; row < lengths.length; row++) {
      workers.checkCancelled();
      try {
        double[] values = Series.widen(type, measure, items.get(row));
        column.write(rows.start(row) * Double.BYTES, values, 0, values.length);
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
    }
    return new SeriesStore<>(type, measure, rows);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public T get(int row) {
    RowReader reader = new RowReader(rows);
    reader.read(row);
    return type.fromDoubles(reader.values);
  }

  @Override
  public Scorer<T> newScorer() {
    return new RowScorer();
  }

  @Override
  public Store<T> select(int[] selected, Workers workers) {
    return new SeriesStore<>(type, measure, rows.select(selected, workers));
  }

  @Override
  public long hash(int row) {
    return rows.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return rows.same(row, other);
  }

  @Override
  public long bytes() {
    return rows.bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(measure.nanos(rows.meanLength() / measure.axes()));
  }

  @Override
  public double scansPerPivot() {
    return measure.scansPerPivot();
  }

  @Override
  public synchronized Optional<Bounds<T>> bounds() {
    if (bounds == null) {
      bounds = measure.bounds(rows, kernels()).orElse(null);
    }
    return bounds == null ? Optional.empty() : Optional.of(new Widening(bounds));
  }

  private SeriesKernels kernels() {
    return SeriesKernels.select(rows.size() * Math.pow(rows.meanLength(), 2));
  }

  private final class RowScorer implements Scorer<T> {
    private final SeriesDistance.SeriesEvaluator evaluator = measure.newEvaluator(kernels());
    private final RowReader reader = new RowReader(rows);

    @Override
    public void bind(T query) {
      evaluator.bind(Series.widen(type, measure, query));
    }

    @Override
    public double distance(int row, double limit) {
      int count = reader.read(row);
      return Math.min(evaluator.distance(reader.values, count, limit), Math.nextUp(limit));
    }

    @Override
    public int width() {
      return evaluator.width();
    }

    @Override
    public void distances(int[] wanted, int count, double limit, double[] out) {
      int passed = evaluator.screen(reader, wanted, count, limit);
      for (int i = 0; i < count; i++) {
        out[i] = (passed >>> i & 1) == 0 ? Math.nextUp(limit) : distance(wanted[i], limit);
      }
    }

    @Override
    public T get(int row) {
      return SeriesStore.this.get(row);
    }
  }

  /** Bounds that take queries of this store's type. */
  private final class Widening implements Bounds<T> {
    private final Bounds<double[]> bounds;

    Widening(Bounds<double[]> bounds) {
      this.bounds = bounds;
    }

    @Override
    public int dimensions() {
      return bounds.dimensions();
    }

    @Override
    public double[] coordinates(int row) {
      return bounds.coordinates(row);
    }

    @Override
    public Reader<T> newReader() {
      Reader<double[]> reader = bounds.newReader();
      return new Reader<>() {
        @Override
        public void bind(T query) {
          reader.bind(Series.widen(type, measure, query));
        }

        @Override
        public double[] coordinates() {
          return reader.coordinates();
        }

        @Override
        public void read(int firstRow, int count, double cutoff, double[] out) {
          reader.read(firstRow, count, cutoff, out);
        }
      };
    }

    @Override
    public long bytes() {
      return bounds.bytes();
    }
  }
}
