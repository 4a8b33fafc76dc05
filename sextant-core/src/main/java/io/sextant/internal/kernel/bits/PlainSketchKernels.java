package io.sextant.internal.kernel.bits;

import io.sextant.internal.storage.Column;

final class PlainSketchKernels implements SketchKernels {
  static final SketchKernels INSTANCE = new PlainSketchKernels();

  private PlainSketchKernels() {}

  @Override
  public long near(Column sketches, long at, int count, long sketch, int slack) {
    long near = 0;
    for (int i = 0; i < count; i++) {
      if (Long.bitCount(sketches.getLong(at + (long) i * Long.BYTES) ^ sketch) <= slack) {
        near |= 1L << i;
      }
    }
    return near;
  }
}
