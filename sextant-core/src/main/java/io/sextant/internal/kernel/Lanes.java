package io.sextant.internal.kernel;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector width of all SIMD kernels: the machine's own, from 128 to 512 bits. Tests set the
 * property {@code sextant.vectorBits} to run the others.
 */
public final class Lanes {
  private static final int NATIVE_BITS = VectorShape.preferredShape().vectorBitSize();

  public static final int BITS =
      Integer.getInteger(
          "sextant.vectorBits", Integer.highestOneBit(Math.clamp(NATIVE_BITS, 128, 512)));

  private static final VectorShape SHAPE = VectorShape.forBitSize(BITS);

  public static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_128.withShape(SHAPE);
  public static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_128.withShape(SHAPE);
  public static final VectorSpecies<Integer> INTS = IntVector.SPECIES_128.withShape(SHAPE);
  public static final VectorSpecies<Long> LONGS = LongVector.SPECIES_128.withShape(SHAPE);
  public static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_128.withShape(SHAPE);
  public static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_128.withShape(SHAPE);

  // Without the instruction, a fused multiply-add falls back to BigDecimal. Every machine with
  // 256-bit integer vectors has it, and so has every 64-bit ARM.
  private static final boolean FUSED =
      NATIVE_BITS >= 256 || "aarch64".equals(System.getProperty("os.arch"));

  private Lanes() {}

  /** Returns {@code a * b + c}, rounded once or twice. For filters only. */
  public static FloatVector multiplyAdd(FloatVector a, FloatVector b, FloatVector c) {
    return FUSED ? a.fma(b, c) : a.mul(b).add(c);
  }
}
