package io.sextant.internal.metric;

import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Objects in numbered rows, laid out as their metric measures them best. Immutable.
 *
 * <p>A store also declares the structure of its distance, which is what the planner looks at.
 */
public interface Store<T> {
  int size();

  T get(int row);

  /** Returns a scorer for one thread. */
  Scorer<T> newScorer();

  /** Returns a copy of the given rows, in the given order. */
  Store<T> select(int[] rows, Workers workers);

  /** Returns a hash that is equal for rows that are the {@link #same}. */
  long hash(int row);

  /** Returns whether one row can stand for the other, as an object and in every distance. */
  boolean same(int row, int other);

  long bytes();

  /**
   * Writes what {@link BuiltIn#open} reads. Other layers go through {@link StoreFormat}.
   *
   * @param codec is there if the store keeps objects as they are
   */
  void save(Saver out, @Nullable Codec<T> codec);

  /** Returns the same rows under the distance that a saved file names, which is mostly this one. */
  default Store<T> asSaved() {
    return this;
  }

  /** Returns a rough estimate of one distance's time, or nothing if it has to be measured. */
  default OptionalDouble nanosPerCall() {
    return OptionalDouble.empty();
  }

  /** Returns whether the distance, or a fact about it, comes from a user and so needs checks. */
  default boolean callsUserCode() {
    return nanosPerCall().isEmpty();
  }

  /** Returns a way to scan that is quicker than the scorer's, if there is one. */
  default Optional<Sieve<T>> sieve() {
    return Optional.empty();
  }

  /**
   * Returns how many scans it takes to measure every row in full, as a pivot must. It is above 1
   * where a scan rules most rows out early, and higher still where bounds leave pivots little to
   * gain.
   */
  default double scansPerPivot() {
    return 1;
  }

  /** Returns whether a scan is so quick that pivots beat it only where distances vary widely. */
  default boolean pivotsNeedSpread() {
    return false;
  }

  /** Returns the objects' features, if the number that two share bounds their distance. */
  default Optional<Features<T>> features() {
    return Optional.empty();
  }

  /** Returns the objects' keys, if near objects must share one. */
  default Optional<Keys<T>> keys() {
    return Optional.empty();
  }

  /** Returns the objects as points, if the distance is or bounds the Euclidean one of those. */
  default Optional<Points<T>> points() {
    return Optional.empty();
  }

  /** Returns the objects as sparse vectors, if their cosine bounds the distance. */
  default Optional<TermVectors<T>> termVectors() {
    return Optional.empty();
  }

  /** Returns the objects' symbols, if the query is compared with a run of them. */
  default Optional<Infixes<T>> infixes() {
    return Optional.empty();
  }

  /** Returns the fields that have filters of their own, if the distance is a weighted sum. */
  default List<Summand<T, ?>> summands() {
    return List.of();
  }

  /** Returns cheap lower bounds, if there are any. It may take a pass over the rows. */
  default Optional<Bounds<T>> bounds() {
    return Optional.empty();
  }
}
