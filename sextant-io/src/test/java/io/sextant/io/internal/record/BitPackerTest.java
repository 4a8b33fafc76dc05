package io.sextant.io.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BitPackerTest {
  @ParameterizedTest
  @CsvSource({"1,false", "1,true", "8,false", "8,true"})
  void eightBytesAtATimeGiveTheSameBits(int itemBits, boolean lowestFirst) {
    BitPacker packer = new BitPacker(itemBits, lowestFirst);
    Random random = new Random(1);
    for (int length = 8; length <= 200; length += 8) {
      long[] items = random.longs(length, 0, 1 << itemBits).toArray();
      byte[] bytes = new byte[length];
      for (int i = 0; i < length; i++) {
        bytes[i] = (byte) items[i];
      }
      assertThat(packer.packBytes(bytes)).isEqualTo(packer.pack(items));
      bytes[length / 2] = 2;
      assertThat(packer.packBytes(bytes) == null).isEqualTo(itemBits == 1);
    }
  }
}
