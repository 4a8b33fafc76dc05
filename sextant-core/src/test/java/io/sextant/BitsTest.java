package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.metric.Bits;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metrics;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class BitsTest {
  @Test
  void everyWayInAgrees() {
    BitSet set = new BitSet();
    set.set(0, 8);
    set.set(127);
    Bits bits = Bits.ofHex("8000000000000000" + "00000000000000FF");
    assertThat(bits)
        .isEqualTo(Bits.of(set, 128))
        .isEqualTo(Bits.of(new long[] {0xff, Long.MIN_VALUE}))
        .isNotEqualTo(Bits.of(set, 129));
    assertThat(bits.toBitSet()).isEqualTo(set);
    assertThat(List.of(bits.get(7), bits.get(8))).containsExactly(true, false);
    assertThat(Bits.of(-2L)).hasToString("fffffffffffffffe");
    assertThat(Bits.ofHex("0a1")).hasToString("0a1");
  }

  @Test
  void widthsAreChecked() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Bits.of(new long[] {1 << 9}, 9))
        .withMessage("bit 9 is set, but the width is 9");
    assertThatIllegalArgumentException().isThrownBy(() -> Bits.of(new long[] {0, 1}, 64));
    assertThatIllegalArgumentException().isThrownBy(() -> Bits.ofHex(""));
    assertThatIllegalArgumentException().isThrownBy(() -> Bits.ofHex("-1"));
    List<Bits> mixed = List.of(Bits.of(1), Bits.ofHex("ff"));
    assertThatExceptionOfType(InvalidObjectException.class)
        .isThrownBy(() -> Index.of(mixed, Metrics.bitHamming()))
        .withMessage("item 1 has 8 bits where others have 64");
    Index<Bits> index = Index.of(mixed.subList(0, 1), Metrics.tanimoto());
    assertThatExceptionOfType(InvalidObjectException.class)
        .isThrownBy(() -> index.nearest(mixed.getLast(), 1));
  }

  @Test
  void theSignBitIsABit() {
    assertThat(Metrics.bitHamming().distance(Bits.of(Long.MIN_VALUE), Bits.of(0xff))).isEqualTo(9);
  }
}
