package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FPS and hex. */
class BitStringTest {
  private static final String KEYS = "01000000000000000000000000000140004480101e";

  private final DataReader reader = new DataReader();

  private static DataReader hex() {
    return new DataReader().expecting(List.of(DataType.BITS));
  }

  private static List<Bits> bits(Dataset<?> read) throws InputException {
    return read.as(DataType.BITS).objects();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.fps", "standard input"})
  void fpsStartsWithTheLowestByte(String name) throws InputException {
    String text =
        "\uFEFF#FPS1\r\n#num_bits=166\r\n%1$s\tbenzoic acid\tmore\r\n\r\n#FPS1\n%1$s 007\n%1$s"
            .formatted(KEYS);
    Dataset<?> read = reader.read(file(name, text));
    Bits expected = Bits.of(BitSet.valueOf(HexFormat.of().parseHex(KEYS)), 166);
    assertThat(expected.get(0)).isTrue();
    assertThat(bits(read)).containsExactly(expected, expected, expected);
    assertThat(read.ids()).containsExactly("benzoic acid", "007", "2");
  }

  @Test
  void theSameDigitsAreTheSameBitsInDataAndQueries() throws InputException {
    for (Source source :
        List.of(file("a.fps", "#num_bits=166\n" + KEYS + "\ta\n"), file("a.hex", KEYS))) {
      Dataset<?> data = reader.read(source);
      for (Dataset<?> queries :
          List.of(
              reader.parseQueries("`query`", List.of(KEYS), data),
              reader.readQueries(file("q.txt", KEYS), data),
              reader.readQueries(file("q.hex", KEYS), data),
              reader.readQueries(file("q.fps", KEYS + "\tq\n"), data))) {
        assertThat(queries.type()).isEqualTo(data.type());
        assertThat(bits(queries)).isEqualTo(bits(data));
      }
    }
  }

  @Test
  void brokenFpsNamesTheLine() {
    assertRefused(reader, file("a.fps", "#num_bits=16\nff\ta\n"), "line 2", "#num_bits needs 4");
    assertRefused(reader, file("a.fps", "#num_bits=6\n7f\ta\n"), "line 2", "bit 6 is set");
    assertRefused(reader, file("a.fps", "#num_bits=0\n"), "line 1", "from 1 to");
    assertRefused(reader, file("a.fps", "#num_bits=8\nff\n#num_bits=7\n"), "line 3", "was 8");
    assertRefused(reader, file("a.fps", "fff\ta\n"), "line 1", "two hex digits");
    assertRefused(reader, file("a.fps", "ff\ta\nfg\tb\n"), "line 2", "not hex");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "phash\n", "# two hashes\n"})
  void hexIsANumber(String above) throws InputException {
    String text = above + "8000000000000000\n 0x00000000000000FF \n";
    assertThat(bits(reader.read(file("a.hex", text))))
        .isEqualTo(bits(hex().read(file("a.txt", text))))
        .containsExactly(Bits.of(Long.MIN_VALUE), Bits.of(0xff));
  }

  @Test
  void brokenHexNamesTheLine() {
    String narrow = "8000000000000000\n00000000000000ff\nff\n";
    assertRefused(reader, file("a.hex", narrow), "line 3", "2 hex digits where the first has 16");
    assertRefused(reader, file("a.hex", "fg\nff\n"), "line 1", "not hex");
    assertRefused(reader, file("a.hex", "-12\nff\n"), "line 1", "not hex");
  }

  @Test
  void columnsOfHexKeepTheirFirstRowAndMayBeJoined() throws InputException {
    String rows = "a,ff,1\nb,00,2\nc,,\nd,01,3\n";
    for (String text : List.of(rows, "name,hash,more\n" + rows)) {
      Dataset<?> read = hex().columns("2-3").id("1").read(file("a.csv", text));
      assertThat(bits(read)).map(Bits::toString).containsExactly("ff1", "002", "013");
      assertThat(read.ids()).containsExactly("a", "b", "c", "d");
    }
    assertThat(hex().columns("1").id("2").read(file("a.txt", "ff a.png\n0f b.png\n")).ids())
        .containsExactly("a.png", "b.png");
  }
}
