package io.sextant.internal.kernel;

import io.sextant.internal.storage.Column;
import java.util.SplittableRandom;

/** Seeded input for duels of SIMD against plain kernels, which run at 128, 256 and 512 bits. */
public abstract class RandomInput {
  protected final SplittableRandom random = new SplittableRandom(7);

  protected byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  protected Column column(int count) {
    Column column = Column.allocate(count);
    column.write(0, bytes(count), 0, count);
    return column;
  }

  protected float[] floatArray(int count) {
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = random.nextFloat(-1, 1);
    }
    return floats;
  }

  protected Column floats(int count) {
    Column column = Column.allocate(4L * count);
    column.write(0, floatArray(count), 0, count);
    return column;
  }
}
