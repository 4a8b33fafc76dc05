package io.sextant.internal.metric.text;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Packed texts, with some metric's scorer, features, keys and rough time for a call. */
public final class TextStore implements Store<String> {
  private final Texts texts;
  private final Function<Texts, Scorer<String>> scorers;
  private final Function<Texts, Optional<Features<String>>> featureView;
  private final @Nullable Function<Texts, Keys<String>> keyView;
  private final @Nullable Function<Texts, Infixes<String>> infixView;
  private final DecodedTexts decoded;
  private final double nanos;
  private final Optional<Features<String>> features;

  /** Takes null for {@code keyView} if the metric has no keys. */
  public TextStore(
      Texts texts,
      Function<Texts, Scorer<String>> scorers,
      Function<Texts, Optional<Features<String>>> featureView,
      @Nullable Function<Texts, Keys<String>> keyView,
      double nanos) {
    this(texts, scorers, featureView, keyView, null, nanos);
  }

  /** Takes null for {@code infixView} if the metric compares whole texts. */
  public TextStore(
      Texts texts,
      Function<Texts, Scorer<String>> scorers,
      Function<Texts, Optional<Features<String>>> featureView,
      @Nullable Function<Texts, Keys<String>> keyView,
      @Nullable Function<Texts, Infixes<String>> infixView,
      double nanos) {
    this.infixView = infixView;
    this.texts = texts;
    decoded = new DecodedTexts(texts);
    this.scorers = scorers;
    this.featureView = featureView;
    this.keyView = keyView;
    this.nanos = nanos;
    features = featureView.apply(texts);
  }

  @Override
  public int size() {
    return texts.symbols().size();
  }

  @Override
  public String get(int row) {
    return decoded.get(row, new Symbols());
  }

  @Override
  public Scorer<String> newScorer() {
    return scorers.apply(texts);
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new TextStore(
        texts.select(rows, workers), scorers, featureView, keyView, infixView, nanos);
  }

  @Override
  public long hash(int row) {
    return texts.symbols().hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return texts.same(row, other);
  }

  @Override
  public long bytes() {
    return texts.bytes();
  }

  @Override
  public Optional<Features<String>> features() {
    return features;
  }

  @Override
  public Optional<Keys<String>> keys() {
    return keyView == null ? Optional.empty() : Optional.of(keyView.apply(texts));
  }

  @Override
  public Optional<Infixes<String>> infixes() {
    return infixView == null ? Optional.empty() : Optional.of(infixView.apply(texts));
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(nanos);
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    texts.save(out);
    if (features.orElse(null) instanceof LetterFeatures letters) {
      letters.save(out);
    }
  }

  /** Reads what {@link #save} wrote after the texts. */
  void restore(Loader in) {
    if (features.orElse(null) instanceof LetterFeatures letters) {
      letters.restore(in);
    }
  }
}
