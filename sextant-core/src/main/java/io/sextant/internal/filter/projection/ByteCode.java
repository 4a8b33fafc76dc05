package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.LeadingKernels.CODE_MULTIPLE;

import io.sextant.internal.embed.Projection;

/** A point as a byte for each of its own coordinates, in multiples of a step of its own. */
final class ByteCode {
  private static final float GREATEST_CODE = 127;

  /** Keeps the step's inverse finite. */
  private static final float LEAST_STEP = 0x1p-60f;

  /** Adding this leaves a small whole number in a float's low bits, far quicker than a cast. */
  private static final float ROUNDER = 0x1.8p23f;

  private final float[] point;
  private final int[] bits;

  /** The bytes, in the kernel's order. */
  final int[] words;

  ByteCode(int dimensions) {
    point = new float[length(dimensions)];
    bits = new int[point.length];
    words = new int[point.length / Integer.BYTES];
  }

  /** Returns the bytes of a code, which is padded with zeros. */
  static int length(int dimensions) {
    return Math.ceilDiv(dimensions, CODE_MULTIPLE) * CODE_MULTIPLE;
  }

  /**
   * Returns the greatest error of a code, in steps. The margin covers the rounding of two products
   * of at most 127 steps: one in coding, and one in the kernel.
   */
  static double greatestError(int dimensions) {
    return 0.5001 * Math.sqrt(dimensions);
  }

  /** Codes a point, and returns its step. Each loop is simple enough for the JIT to vectorise. */
  float encode(Projection.Tile tile, int slot) {
    tile.copyCentred(slot, point);
    float step = Math.max(LEAST_STEP, greatest(point) / GREATEST_CODE);
    round(point, 1 / step, bits);
    pack(bits, words);
    return step;
  }

  private static float greatest(float[] point) {
    int greatest = 0;
    for (float coordinate : point) {
      greatest = Math.max(greatest, Float.floatToRawIntBits(coordinate) & Integer.MAX_VALUE);
    }
    return Float.intBitsToFloat(greatest);
  }

  private static void round(float[] point, float factor, int[] bits) {
    for (int i = 0; i < point.length; i++) {
      bits[i] = Float.floatToRawIntBits(point[i] * factor + ROUNDER) & 0xFF;
    }
  }

  private static void pack(int[] bytes, int[] words) {
    int count = words.length;
    for (int i = 0; i < count; i++) {
      words[i] =
          bytes[i] << 24
              | bytes[i + count] << 16
              | bytes[i + 2 * count] << 8
              | bytes[i + 3 * count];
    }
  }
}
