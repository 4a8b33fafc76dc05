package io.sextant.internal.metric.bits;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Sieve;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.DigitKeys;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Packed bit strings under one metric. */
record BitStore(BitRows rows, BitDistance metric) implements Store<Bits> {
  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public Bits get(int row) {
    return rows.get(row, new long[rows.words()]);
  }

  @Override
  public Scorer<Bits> newScorer() {
    return new BitScorer(rows, metric);
  }

  @Override
  public Store<Bits> select(int[] selected, Workers workers) {
    return new BitStore(rows.select(selected, workers), metric);
  }

  @Override
  public long hash(int row) {
    return rows.column().hash(row * rows.rowBytes(), rows.rowBytes());
  }

  @Override
  public boolean same(int row, int other) {
    return rows.column().same(row * rows.rowBytes(), other * rows.rowBytes(), rows.rowBytes());
  }

  @Override
  public long bytes() {
    return rows.column().bytes();
  }

  @Override
  public Optional<Keys<Bits>> keys() {
    return metric == BitMetric.HAMMING
        ? Optional.of(new DigitKeys<>(new BitDigits(rows), size()))
        : Optional.empty();
  }

  @Override
  public Optional<Features<Bits>> features() {
    return Optional.of(new SetBits(rows, metric));
  }

  @Override
  public Optional<Sieve<Bits>> sieve() {
    boolean suits = metric == BitMetric.HAMMING && rows.words() == 1;
    return suits ? Optional.of(new WordSieve(rows)) : Optional.empty();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.BITS.of(rows.words()));
  }

  @Override
  public void save(Saver out, @Nullable Codec<Bits> codec) {
    rows.save(out);
  }
}
