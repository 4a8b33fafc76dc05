package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.LeadingKernels.CODE_MULTIPLE;
import static io.sextant.internal.kernel.code.LeadingKernels.GROUP_STRIDE;

import io.sextant.internal.embed.Projection;
import java.util.Arrays;

/**
 * A point as a byte for each of its own coordinates, in multiples of a step of its own. Each group
 * that the kernel sums in 16 bits has a squared length that fits a short, and so by Cauchy and
 * Schwarz has its dot product with any other code's.
 */
final class ByteCode {
  private static final float GREATEST_CODE = 127;
  private static final double LONGEST_GROUP = Math.sqrt(Short.MAX_VALUE);
  private static final int GROUPS = Integer.BYTES * GROUP_STRIDE;

  /** Keeps the step's inverse finite. */
  private static final float LEAST_STEP = 0x1p-60f;

  /** Adding this leaves a small whole number in a float's low bits, far quicker than a cast. */
  private static final float ROUNDER = 0x1.8p23f;

  /** Errors are summed as whole parts of a step, since the JIT vectorises no sum of floats. */
  private static final int PART_BITS = 8;

  private static final int PARTS = 1 << PART_BITS;

  private final float[] point;
  private final int[] parts;
  private final int[] codes;
  private final float[] groupSquares = new float[GROUPS];

  float step;

  /** The squared length of the bytes. It is below 2^24, and so exact as a float too. */
  int square;

  /** Just over the distance from the point to its code. */
  float error;

  ByteCode(int dimensions) {
    point = new float[length(dimensions)];
    parts = new int[point.length];
    codes = new int[point.length];
  }

  /** Returns the bytes of a code, which is padded with zeros. */
  static int length(int dimensions) {
    return Math.ceilDiv(dimensions, CODE_MULTIPLE) * CODE_MULTIPLE;
  }

  /** Codes a point. Most loops are simple enough for the JIT to vectorise. */
  void encode(Projection.Tile tile, int slot) {
    tile.copyCentred(slot, point);
    // Rounding moves each code by just over half a step; the rest covers the sums in float.
    double room = LONGEST_GROUP - 0.51 * Math.sqrt((double) point.length / GROUPS) - 0.1;
    float forGroups = (float) (longestGroup() / room);
    step = Math.max(LEAST_STEP, Math.max(forGroups, greatest(point) / GREATEST_CODE));
    round(point, PARTS / step, parts);
    int errors = toWholeSteps(parts, codes);
    square = square(codes);
    // A coordinate is within 0.51 of its parts. The rest covers a distance taken from squares.
    double inParts = Math.sqrt(errors) + 0.52 * Math.sqrt(point.length);
    error = Math.nextUp((float) (inParts / PARTS * step));
  }

  private double longestGroup() {
    Arrays.fill(groupSquares, 0);
    int words = point.length / Integer.BYTES;
    for (int i = 0; i < point.length; i += GROUP_STRIDE) {
      int first = i / words * GROUP_STRIDE;
      for (int lane = 0; lane < GROUP_STRIDE; lane++) {
        groupSquares[first + lane] += point[i + lane] * point[i + lane];
      }
    }
    return Math.sqrt(greatest(groupSquares));
  }

  private static float greatest(float[] point) {
    int greatest = 0;
    for (float coordinate : point) {
      greatest = Math.max(greatest, Float.floatToRawIntBits(coordinate) & Integer.MAX_VALUE);
    }
    return Float.intBitsToFloat(greatest);
  }

  private static void round(float[] point, float factor, int[] out) {
    for (int i = 0; i < point.length; i++) {
      out[i] =
          Float.floatToRawIntBits(point[i] * factor + ROUNDER) - Float.floatToRawIntBits(ROUNDER);
    }
  }

  /** Rounds parts to whole steps, and returns the sum of the squared changes. */
  private static int toWholeSteps(int[] parts, int[] codes) {
    int errors = 0;
    for (int i = 0; i < parts.length; i++) {
      int code = (parts[i] + PARTS / 2) >> PART_BITS;
      int gap = parts[i] - (code << PART_BITS);
      codes[i] = code;
      errors += gap * gap;
    }
    return errors;
  }

  private static int square(int[] codes) {
    int square = 0;
    for (int code : codes) {
      square += code * code;
    }
    return square;
  }

  /** Writes the code as the kernel takes a row's. */
  void writeRow(int[] out, int at) {
    int words = codes.length / Integer.BYTES;
    for (int i = 0; i < words; i++) {
      out[at + i] =
          codes[i] << 24
              | (codes[i + words] & 0xFF) << 16
              | (codes[i + 2 * words] & 0xFF) << 8
              | (codes[i + 3 * words] & 0xFF);
    }
  }

  /** Writes the code as the kernel takes a query's. */
  void writeQuery(int[] out, int at) {
    int half = codes.length / 2;
    for (int i = 0; i < half; i++) {
      out[at + i] = codes[i] << 16 | (codes[i + half] & 0xFFFF);
    }
  }
}
