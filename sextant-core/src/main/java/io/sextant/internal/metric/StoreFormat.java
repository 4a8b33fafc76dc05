package io.sextant.internal.metric;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Saves and opens the stores of one metric, which may be a user's own function. */
public final class StoreFormat<T> {
  private final Metric<T> metric;
  private final Identity identity;
  private final Codec<T> codec;

  /**
   * Pairs a metric with the codec of its objects.
   *
   * @param codec is needed, and used, only if the metric does not measure a built-in data type
   * @throws IllegalArgumentException if it is needed and missing
   */
  @SuppressWarnings("unchecked") // An identity names the type that its metric measures.
  public StoreFormat(Metric<T> metric, @Nullable Codec<T> codec) {
    this.metric = metric;
    Identity plain = Identity.of(metric instanceof BuiltIn<T> builtIn ? builtIn.asSaved() : metric);
    Optional<DataType<?>> type = plain.dataType();
    if (type.isPresent()) {
      this.codec = (Codec<T>) Codec.of(type.get());
      identity = plain;
    } else if (codec != null) {
      this.codec = codec;
      identity = plain.withCodec(codec.name());
    } else {
      throw new IllegalArgumentException(
          "saving and opening objects under "
              + plain
              + " takes a Codec for them, such as Codec.text()");
    }
  }

  /** Returns the identity of the metric and the codec, which is saved apart from the stores. */
  public Identity identity() {
    return identity;
  }

  /** Returns the format for another metric on the same objects. */
  public StoreFormat<T> under(Metric<T> other) {
    return new StoreFormat<>(other, codec);
  }

  public Codec<T> codec() {
    return codec;
  }

  public void save(Store<T> store, Saver out) {
    store.save(out, codec);
  }

  /** Reads a store that was saved under this {@link #identity}. It decodes no object. */
  public Store<T> open(Loader in) {
    return metric instanceof BuiltIn<T> builtIn
        ? builtIn.open(in, codec)
        : new HeapStore<>(EncodedObjects.open(in, codec), metric);
  }

  /**
   * Measures a few pairs of rows, to be saved beside the store.
   *
   * @throws IllegalArgumentException if the codec changes their distances, which would otherwise
   *     show only on opening, when the objects may be gone
   */
  public SpotChecks spotChecks(Store<T> store) {
    SpotChecks checks = SpotChecks.of(store);
    if (identity.dataType().isEmpty()) {
      Scorer<T> scorer = store.newScorer();
      Optional<String> change =
          checks.mismatch((a, b) -> {
            scorer.bind(codec.decoder().apply(codec.encoder().apply(store.get(a))));
            return scorer.distance(b, Double.POSITIVE_INFINITY);
          });
      if (change.isPresent()) {
        throw new IllegalArgumentException(
            "the codec " + codec.name() + " does not give back what it was given: " + change.get());
      }
    }
    return checks;
  }
}
