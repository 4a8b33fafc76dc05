package io.sextant.internal.metric.sparse;

import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Vocabulary;
import io.sextant.metric.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Texts beside their terms. A term's value is its count in the text times its weight. */
final class TfIdfStore extends SparseStore<String> {
  /** A metric whose store keeps the texts themselves, to give them back in hits. */
  static final BuiltIn<String> TEXTS = new EditDistance(EditRule.LEVENSHTEIN);

  private static final int PART_ROWS = 1024;

  private final TfIdf metric;
  private final Store<String> texts;

  /** The rows' terms that the weights lack. They are numbered after the others. */
  private final Vocabulary unseen;

  private TfIdfStore(TfIdf metric, Store<String> texts, Vocabulary unseen, SparseRows counts) {
    super(SparseDistance.COSINE, counts, Double.POSITIVE_INFINITY);
    this.metric = metric;
    this.texts = texts;
    this.unseen = unseen;
  }

  static TfIdfStore pack(TfIdf metric, List<? extends String> items, Workers workers) {
    int[] lengths = new int[items.size()];
    double[] squares = new double[lengths.length];
    CountedPart[] parts = new CountedPart[Math.ceilDiv(lengths.length, PART_ROWS)];
    TermTable unseen = new TermTable(0);
    workers.<CountedPart>inOrder(
        "cutting into terms",
        parts.length,
        () -> index -> new CountedPart(metric, items, index * PART_ROWS, lengths, squares),
        (part, index) -> parts[index] = part.numberedBy(unseen));
    long[] starts = new long[parts.length + 1];
    int mostCount = 0;
    for (int i = 0; i < parts.length; i++) {
      starts[i + 1] = starts[i] + parts[i].size;
      mostCount = Math.max(mostCount, parts[i].mostCount);
    }
    int known = metric.weights().size();
    Numbers terms = Numbers.allocate(starts[parts.length], known + unseen.size());
    Numbers counts = Numbers.allocate(starts[parts.length], mostCount);
    workers.each(parts.length, i -> parts[i].write(known, terms, counts, starts[i]));
    return new TfIdfStore(
        metric,
        TEXTS.pack(items, workers),
        Vocabulary.of(unseen.terms(), workers),
        SparseRows.of(lengths, terms, counts, squares, workers));
  }

  /** Some rows' terms and counts, end to end. A part numbers its own unseen terms. */
  private static final class CountedPart {
    private final TermTable unseen = new TermTable(0);
    private int[] commonNumbers = {};
    private int[] terms = {};
    private int[] counts = {};
    private int size;
    private int mostCount;

    CountedPart(
        TfIdf metric, List<? extends String> items, int first, int[] lengths, double[] squares) {
      TermCounter counter = metric.newCounter(term -> unseen.add(term, 0, term.length()));
      TermVector vector = new TermVector();
      for (int row = first; row < lengths.length && row - first < PART_ROWS; row++) {
        counter.read(items.get(row), vector);
        lengths[row] = vector.size;
        squares[row] = vector.square;
        if (terms.length - size < vector.size) {
          terms = Arrays.copyOf(terms, Math.addExact(size + vector.size, size / 4));
          counts = Arrays.copyOf(counts, terms.length);
        }
        for (int i = 0; i < vector.size; i++) {
          terms[size] = vector.terms[i];
          counts[size++] = counter.counts[i];
          mostCount = Math.max(mostCount, counter.counts[i]);
        }
      }
    }

    /** Finds the unseen terms' numbers in {@code all}, which gains any that it lacks. */
    CountedPart numberedBy(TermTable all) {
      commonNumbers = all.addAll(unseen);
      return this;
    }

    void write(int known, Numbers allTerms, Numbers allCounts, long start) {
      Numbers.Writer termWriter = new Numbers.Writer(allTerms, start);
      Numbers.Writer countWriter = new Numbers.Writer(allCounts, start);
      for (int i = 0; i < size; i++) {
        termWriter.add(terms[i] < known ? terms[i] : known + commonNumbers[terms[i] - known]);
        countWriter.add(counts[i]);
      }
      termWriter.finish();
      countWriter.finish();
    }
  }

  static TfIdfStore open(TfIdf metric, Loader in, @Nullable Codec<String> codec) {
    return new TfIdfStore(metric, TEXTS.open(in, codec), Vocabulary.open(in), SparseRows.open(in));
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    texts.save(out, codec);
    unseen.save(out);
    rows.save(out);
  }

  @Override
  void readValues(long start, TermVector out) {
    TermWeights weights = metric.weights();
    Numbers all = rows.values();
    if (all.width() > 1) {
      for (int i = 0; i < out.size; i++) {
        out.values[i] = (int) all.get(start + i) * weights.weight(out.terms[i]);
      }
      return;
    }
    long eight = 0;
    for (int i = 0; i < out.size; i++, eight >>>= Byte.SIZE) {
      if (i % Long.BYTES == 0) {
        eight = all.column().getLong(start + i);
      }
      out.values[i] = ((int) eight & 0xFF) * weights.weight(out.terms[i]);
    }
  }

  @Override
  public int termCount() {
    return metric.weights().size() + unseen.size();
  }

  @Override
  public boolean isSigned() {
    return false;
  }

  @Override
  public BiConsumer<String, TermVector> newQueryReader() {
    return metric.newCounter(unseen::find)::read;
  }

  @Override
  public String get(int row) {
    return texts.get(row);
  }

  @Override
  public Store<String> select(int[] chosen, Workers workers) {
    return new TfIdfStore(
        metric, texts.select(chosen, workers), unseen, rows.select(chosen, workers));
  }

  @Override
  public long hash(int row) {
    return texts.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return texts.same(row, other);
  }

  @Override
  public long bytes() {
    return texts.bytes() + unseen.bytes() + rows.bytes();
  }
}
