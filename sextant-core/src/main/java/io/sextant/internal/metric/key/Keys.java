package io.sextant.internal.metric.key;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.List;
import java.util.Optional;

/**
 * A view of each object as a few keys, such that a query can list keys of which every near object
 * has one. Objects also have a sketch of 64 bits, and near objects' sketches differ in few of them.
 */
public interface Keys<T> {
  /**
   * Returns the ways to make keys for searches within {@code radius}, which may be none. Those with
   * more keys to a row come later.
   */
  List<Scheme<T>> schemes(double radius);

  /** As {@code BuiltIn.signatures}, with the store as the sample, for objects that suit it. */
  Optional<Signatures<T>> signatures(double radius, boolean oneWay);

  /** Reads a scheme that was saved with this store, with no pass over the rows. */
  Scheme<T> open(Loader in, int version);

  /** One way to make keys. It depends on the store's alphabet and lengths, not on its row order. */
  interface Scheme<T> {
    /** Returns the most keys that a row has. */
    int keysPerRow();

    /** Returns how many of a key's low bits can be set. Keys of few bits need no hashing. */
    default int keyBits() {
      return Long.SIZE;
    }

    /** Returns a rough time for reading one object, before any key is made. */
    double readNanos();

    /** Returns a reader for one thread. */
    Reader<T> newReader();

    /** Returns whether the file format can describe it. If not, its table is built anew. */
    default boolean isSaved() {
      return true;
    }

    /** Returns the version of the part that its table is saved in. */
    default int version() {
      return 1;
    }

    void save(Saver out);
  }

  /** Lists a row's keys, or a query's probes round by round. */
  interface Reader<T> {
    /**
     * Adds a row's keys, at least one, to {@code out}, and sets its sketch. It ends the current
     * query.
     */
    void readRow(int row, KeyList out);

    /** Starts on a query that the scorer has accepted, and returns its sketch. */
    long start(T query);

    /**
     * Tells the reader, right after {@link #start}, that the rows before {@code firstRow} are not
     * needed.
     */
    default void narrow(int firstRow) {}

    /**
     * Adds the next round of probes, which raises the {@link #floor}.
     *
     * @param cutoff rows farther than this are not needed; it never rises during a query
     * @return false if the keys reach no farther, or if {@code out} became full
     */
    boolean probe(double cutoff, KeyList out);

    /** Returns a lower bound on the distance of any needed row that the probes so far miss. */
    double floor();
  }
}
