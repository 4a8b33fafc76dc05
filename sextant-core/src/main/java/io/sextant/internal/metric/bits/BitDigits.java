package io.sextant.internal.metric.bits;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.key.Digits;
import io.sextant.metric.Bits;
import java.util.List;

/** Bit strings under Hamming distance. A sketch is the exclusive or of a string's words. */
record BitDigits(BitRows rows) implements Digits<Bits>, Digits.Reader<Bits> {
  @Override
  public int length() {
    return rows.width();
  }

  @Override
  public int digitBits() {
    return 1;
  }

  @Override
  public List<Change> changes(int digit) {
    return List.of(new Change(1, 1));
  }

  @Override
  public double stepDistance() {
    return 1;
  }

  @Override
  public int sketchBitsPerStep() {
    return 1;
  }

  @Override
  public double readNanos() {
    return DistanceCosts.BIT_KEYS.of(rows.words());
  }

  @Override
  public Reader<Bits> newReader() {
    return this;
  }

  @Override
  public long readRow(int row, long[] out) {
    rows.read(row, out);
    return sketch(out);
  }

  @Override
  public long readQuery(Bits query, long[] out) {
    rows.encode(query, out);
    return sketch(out);
  }

  private long sketch(long[] words) {
    long sketch = 0;
    for (int i = 0; i < rows.words(); i++) {
      sketch ^= words[i];
    }
    return sketch;
  }
}
