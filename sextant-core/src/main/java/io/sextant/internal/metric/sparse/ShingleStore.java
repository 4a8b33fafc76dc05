package io.sextant.internal.metric.sparse;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.sets.Jaccard;
import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Texts beside their words as numbers, from which the scorer finds the shared shingles exactly.
 *
 * <p>Most shingles occur once, so they get no numbers. For the filter they are hashed to buckets,
 * and a text's value in a bucket is the root of its shingles there. Its squared length is then its
 * number of shingles, and its product with another is at least the number that they share.
 *
 * @param run the words in a shingle
 * @param sizes each row's number of distinct shingles
 * @param terms each bucket's number as a term, from the fullest bucket on
 */
record ShingleStore(
    int run, Store<String> texts, NumberedWords words, Numbers sizes, int termCount, Numbers terms)
    implements Store<String>, TermVectors<String> {
  /**
   * With more to a bucket, unrelated texts would seem to share more; with fewer, lists cost more.
   */
  private static final int WORDS_PER_BUCKET = 8;

  private static final int MOST_BUCKETS = 1 << 26;

  /** Buckets are ranked by their count up to this, above which the order hardly matters. */
  private static final int MOST_COUNT = 1 << 16;

  private static final double ROUNDING = 0x1p-20;

  static ShingleStore pack(int run, List<? extends String> items, Workers workers) {
    NumberedWords words = NumberedWords.of(items, workers);
    long total = words.rows().starts().get(items.size());
    int buckets = Math.clamp(total / WORDS_PER_BUCKET, 1 << 10, MOST_BUCKETS);
    int[] sizes = new int[items.size()];
    int[] counts = new int[buckets];
    workers.<int[]>inBlocks(
        "cutting into shingles",
        sizes.length,
        64,
        () -> {
          ShingleSet set = new ShingleSet(run);
          return row -> {
            words.read(row, set);
            set.collect();
            int[] own = new int[set.size];
            Arrays.setAll(own, i -> bucket(set.hashes[i], buckets));
            return own;
          };
        },
        (own, row) -> {
          sizes[row] = own.length;
          for (int bucket : own) {
            counts[bucket] = Math.min(counts[bucket] + 1, MOST_COUNT);
          }
        });
    return new ShingleStore(
        run,
        TfIdfStore.TEXTS.pack(items, workers),
        words,
        Numbers.of(sizes),
        buckets,
        Numbers.of(ranks(counts), buckets, workers));
  }

  private static int bucket(long hash, int buckets) {
    return (int) Math.unsignedMultiplyHigh(hash, buckets);
  }

  /** Replaces each count by its place in falling order. */
  private static int[] ranks(int[] counts) {
    int[] places = new int[MOST_COUNT + 2];
    for (int count : counts) {
      places[MOST_COUNT - count + 1]++;
    }
    Arrays.parallelPrefix(places, Integer::sum);
    Arrays.setAll(counts, bucket -> places[MOST_COUNT - counts[bucket]]++);
    return counts;
  }

  static ShingleStore open(int run, Loader in, @Nullable Codec<String> codec) {
    return new ShingleStore(
        run,
        TfIdfStore.TEXTS.open(in, codec),
        NumberedWords.open(in),
        in.readNumbers(),
        in.readInt(1, MOST_BUCKETS),
        in.readNumbers());
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    texts.save(out, codec);
    words.save(out);
    out.writeNumbers(sizes);
    out.writeInt(termCount);
    out.writeNumbers(terms);
  }

  @Override
  public int size() {
    return texts.size();
  }

  @Override
  public String get(int row) {
    return texts.get(row);
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new ShingleStore(
        run,
        texts.select(rows, workers),
        words.select(rows, workers),
        Numbers.of(Arrays.stream(rows).map(row -> (int) sizes.get(row)).toArray()),
        termCount,
        terms);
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
    return texts.bytes() + words.bytes() + sizes.bytes() + terms.bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.SPARSE.of(run * meanTerms()));
  }

  @Override
  public Scorer<String> newScorer() {
    return new Scorer<>() {
      private final BiConsumer<String, ShingleSet> reader = words.newQueryReader();
      private final ShingleSet query = new ShingleSet(run);
      private final ShingleSet other = new ShingleSet(run);

      // A query is cut only once a row is measured, since the filter often leaves none.
      private @Nullable String uncut;

      @Override
      public void bind(String text) {
        uncut = text;
      }

      @Override
      public double distance(int row, double limit) {
        if (uncut != null) {
          reader.accept(uncut, query);
          query.collect();
          uncut = null;
        }
        words.read(row, other);
        return Jaccard.fromSizes(query.size, (int) sizes.get(row), query.sharedWith(other));
      }

      @Override
      public String get(int row) {
        return texts.get(row);
      }
    };
  }

  @Override
  public Optional<TermVectors<String>> termVectors() {
    return Optional.of(this);
  }

  @Override
  public double meanTerms() {
    return words.rows().meanLength();
  }

  @Override
  public boolean isSigned() {
    return false;
  }

  @Override
  public RowReader newRowReader() {
    ShingleSet set = new ShingleSet(run);
    return (row, out) -> {
      words.read(row, set);
      toBuckets(set, out);
    };
  }

  @Override
  public BiConsumer<String, TermVector> newQueryReader() {
    BiConsumer<String, ShingleSet> reader = words.newQueryReader();
    ShingleSet set = new ShingleSet(run);
    return (text, out) -> {
      reader.accept(text, set);
      toBuckets(set, out);
    };
  }

  private void toBuckets(ShingleSet set, TermVector out) {
    set.collect();
    out.clear();
    out.reserve(set.size);
    int[] own = out.terms;
    for (int i = 0; i < set.size; i++) {
      own[i] = (int) terms.get(bucket(set.hashes[i], termCount));
    }
    Arrays.sort(own, 0, set.size);
    for (int from = 0, to = 1; from < set.size; to++) {
      if (to == set.size || own[to] != own[from]) {
        out.add(own[from], to - from == 1 ? 1 : Math.sqrt(to - from));
        from = to;
      }
    }
    out.square = set.size;
  }

  /** At a given similarity, the cosine is least for sets of one size. */
  @Override
  public double leastCosine(double querySquare, double cutoff) {
    return cutoff > 1 ? -1 : 2 * (1 - cutoff) / (2 - cutoff) - ROUNDING;
  }

  @Override
  public double bound(double querySquare, int row, double cosine) {
    int size = (int) sizes.get(row);
    double shared = cosine * (1 + ROUNDING) * Math.sqrt(querySquare * size);
    return Jaccard.fromSizes(
        (int) querySquare, size, (int) Math.min(shared, Math.min(querySquare, size)));
  }

  @Override
  public boolean isBoundExactIfDisjoint() {
    return true;
  }
}
