package io.sextant.metric;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of object that built-in metrics measure, tied to its Java type. */
public sealed class DataType<T> implements Serializable permits VectorType {
  private static final long serialVersionUID = 1;

  /** Text, compared as code points in Unicode's composed form (NFC). */
  public static final DataType<String> TEXT = new DataType<>("text");

  /** Text whose letter case means nothing, such as DNA, and which is read in upper case. */
  public static final DataType<String> SEQUENCE = new DataType<>("sequences");

  /**
   * The parts of a table's row, each a {@code String}, a {@code double[]} or {@link Bits}, for a
   * weighted sum.
   */
  public static final DataType<List<Object>> FIELDS = new DataType<>("fields");

  /** Bit strings, such as hashes. In a file each is a {@linkplain Bits#ofHex hex number}. */
  public static final DataType<Bits> BITS = new DataType<>("bit strings");

  /** Bit strings whose hex digits start with the byte that holds bit 0, as in FPS files. */
  public static final DataType<Bits> FINGERPRINTS = new DataType<>("fingerprints");

  /** Vectors that are mostly zeros, with any number of dimensions. */
  public static final DataType<SparseVector> SPARSE = new DataType<>("sparse vectors");

  /** Rows of a distance matrix. */
  public static final DataType<DistanceRow> DISTANCES = new DataType<>("rows of distances");

  private final String name;

  DataType(String name) {
    this.name = name;
  }

  /** Returns the type whose {@link #toString} is {@code name}, if there is one. */
  public static Optional<DataType<?>> named(String name) {
    return Stream.<DataType<?>>of(
            TEXT,
            SEQUENCE,
            FIELDS,
            BITS,
            FINGERPRINTS,
            SPARSE,
            DISTANCES,
            VectorType.DOUBLES,
            VectorType.FLOATS,
            VectorType.UNSIGNED_BYTES,
            VectorType.SIGNED_BYTES)
        .filter(type -> type.name.equals(name))
        .findFirst();
  }

  /** Returns the type that metrics take this one for: sequences are text, fingerprints are bits. */
  public DataType<?> base() {
    return this == SEQUENCE ? TEXT : this == FINGERPRINTS ? BITS : this;
  }

  @Override
  public String toString() {
    return name;
  }

  /** Types are compared by identity, so a serialised one is read back as the constant. */
  Object readResolve() {
    return named(name).orElseThrow();
  }
}
