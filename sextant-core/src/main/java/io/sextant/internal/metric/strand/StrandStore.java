package io.sextant.internal.metric.strand;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A store whose scorer tries both strands of a query. Its views are those of one strand, so a
 * filter that is built on them must be asked once for each.
 */
public record StrandStore(Store<String> oneStrand) implements Store<String> {
  @Override
  public Store<String> asSaved() {
    return oneStrand;
  }

  @Override
  public Scorer<String> newScorer() {
    return new StrandScorer(_ -> oneStrand.newScorer());
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new StrandStore(oneStrand.select(rows, workers));
  }

  @Override
  public int size() {
    return oneStrand.size();
  }

  @Override
  public String get(int row) {
    return oneStrand.get(row);
  }

  @Override
  public long hash(int row) {
    return oneStrand.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return oneStrand.same(row, other);
  }

  @Override
  public long bytes() {
    return oneStrand.bytes();
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    oneStrand.save(out, codec);
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return oneStrand.nanosPerCall();
  }

  @Override
  public Optional<Features<String>> features() {
    return oneStrand.features();
  }

  @Override
  public Optional<Keys<String>> keys() {
    return oneStrand.keys();
  }

  @Override
  public Optional<Infixes<String>> infixes() {
    return oneStrand.infixes();
  }
}
