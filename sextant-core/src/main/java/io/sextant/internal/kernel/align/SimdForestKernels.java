package io.sextant.internal.kernel.align;

import static io.sextant.internal.kernel.Lanes.SHORTS;

import jdk.incubator.vector.ShortVector;

final class SimdForestKernels implements ForestKernels {
  static final ForestKernels INSTANCE = new SimdForestKernels();

  private static final int LANES = SHORTS.length();

  private SimdForestKernels() {}

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void fillRow(
      short[] cells,
      short[] matches,
      ForestColumns columns,
      int row,
      int before,
      int from,
      int to,
      int nodes) {
    int[] befores = columns.befores();
    short[] steps = columns.steps();
    int at = row * befores.length;
    int beforeAt = before * befores.length;
    ShortVector one = all(1);
    ShortVector againstEmpty = all(nodes);
    ShortVector cell = all(FAR);
    for (int j = from; j <= to; j++) {
      ShortVector step = load(steps, j);
      ShortVector mapped = load(cells, beforeAt + befores[j]).add(all(matches[at + j]));
      ShortVector best = mapped.min(load(cells, at - befores.length + j).add(one));
      cell = best.blend(againstEmpty, one.lt(step)).min(cell.add(step));
      cell.intoArray(cells, (at + j) * LANES);
    }
  }

  private static ShortVector load(short[] values, int cell) {
    return ShortVector.fromArray(SHORTS, values, cell * LANES);
  }

  private static ShortVector all(int value) {
    return ShortVector.broadcast(SHORTS, (short) value);
  }
}
