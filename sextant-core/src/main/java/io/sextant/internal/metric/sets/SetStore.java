package io.sextant.internal.metric.sets;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Objects beside their sets of tokens, which alone are measured. */
record SetStore<T>(Store<T> objects, TokenSets<T> tokens) implements Store<T> {
  @Override
  public int size() {
    return objects.size();
  }

  @Override
  public T get(int row) {
    return objects.get(row);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new SetStore<>(objects.select(rows, workers), tokens.select(rows, workers));
  }

  @Override
  public long hash(int row) {
    return objects.hash(row);
  }

  /** Equal sets of the user's may have other tokens, if they compare by a comparator. */
  @Override
  public boolean same(int row, int other) {
    return tokens.sets().same(row, other) && objects.same(row, other);
  }

  @Override
  public long bytes() {
    return objects.bytes() + tokens.sets().bytes() + tokens.vocabulary().bytes();
  }

  @Override
  public void save(Saver out, @Nullable Codec<T> codec) {
    objects.save(out, codec);
    tokens.vocabulary().save(out, Jaccard.tokenCodec(codec));
    out.writeSequences(tokens.sets());
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.SETS.of(tokens.sets().meanLength()));
  }

  @Override
  public Optional<Features<T>> features() {
    return Optional.of(tokens);
  }

  @Override
  public Scorer<T> newScorer() {
    return new Scorer<>() {
      private final Features.Reader<T> query = tokens.newReader();
      private final Features.Reader<T> row = tokens.newReader();

      // 1 for each token of the query, one place up so that an unseen one has a place too.
      private final byte[] marks = new byte[tokens.count() + 1];

      private int querySize;

      @Override
      public void bind(T object) {
        mark(0);
        querySize = query.readQuery(object);
        mark(1);
      }

      private void mark(int value) {
        for (int i = 0; i < querySize; i++) {
          marks[query.features()[i] + 1] = (byte) value;
        }
      }

      @Override
      public double distance(int number, double limit) {
        int size = tokens.size(number);
        double least = tokens.bound(querySize, size, Math.min(querySize, size));
        if (least > limit) {
          return least;
        }
        row.readRow(number);
        int[] own = row.features();
        int shared = 0;
        for (int i = 0; i < size; i++) {
          shared += marks[own[i] + 1];
        }
        return tokens.bound(querySize, size, shared);
      }

      @Override
      public int width() {
        return 16;
      }

      @Override
      public T get(int number) {
        return objects.get(number);
      }
    };
  }
}
