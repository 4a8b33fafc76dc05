package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Hashes that are written in decimal. */
class DecimalHashTest {
  private static final String TABLE = "id,h\na,2102909771313674547\nb,1814679395161962803\n";

  private static DataReader hex() {
    return new DataReader().expecting(List.of(DataType.BITS));
  }

  @Test
  void signedAndUnsignedNumbersAreTheirBits() throws InputException {
    List<Bits> expected = List.of(Bits.of(-2), Bits.of(-1), Bits.of(5));
    for (Source source :
        List.of(
            file("a.txt", "-2\n18446744073709551615\n5\n"),
            file("a.csv", "hash\n-2\n-1\n5\n"),
            file("a.jsonl", "-2\n18446744073709551615\n\"5\"\n"))) {
      assertThat(new DataReader().expectingIntegers().read(source).as(DataType.BITS).objects())
          .isEqualTo(expected);
    }
    assertRefused(
        new DataReader().expectingIntegers(),
        file("a.txt", "1\n18446744073709551616\n"),
        "line 2",
        "64 bits");
  }

  @Test
  void queriesAndFieldsAreReadTheSameWay() throws InputException {
    DataReader reader = new DataReader().expectingIntegers().id("id");
    Dataset<?> data = reader.read(file("a.csv", TABLE));
    assertThat(reader.readQueries(file("b.csv", TABLE), data).objects()).isEqualTo(data.objects());
    assertThat(reader.readNew(file("b.csv", TABLE), DataType.BITS, List.of()).objects())
        .isEqualTo(data.objects());
    Field field = new Field(List.of("h"), DataType.BITS, false, true);
    assertThat(
            new DataReader().fields(List.of(field)).read(file("a.csv", TABLE)).objects().getFirst())
        .isEqualTo(List.of(Bits.of(2102909771313674547L)));
  }

  @Test
  void theyAreNotTakenForHexDigits() throws InputException {
    assertRefused(hex().columns("h"), file("a.csv", TABLE), "`as=integer`");
    assertRefused(hex(), file("a.txt", "-12\n-13\n"), "`as=integer`");
    assertRefused(hex(), file("a.jsonl", "\"4000000001\"\n\"4000000002\"\n"), "`as=integer`");
    for (String digits : List.of("0x4000000001\n", "1234\n5678\n", "1010101010\n1111111111\n")) {
      assertThat(hex().read(file("a.txt", digits)).type()).isEqualTo(DataType.BITS);
    }
    assertThat(
            hex().following(Map.of()).columns("h").read(file("a.csv", TABLE)).objects().getFirst())
        .hasToString("2102909771313674547");
  }

  @Test
  void anExtensionThatPromisesAnUnwrittenFormatIsRefused() {
    for (String name :
        List.of("a.npz", "a.H5", "a.fasta.gz", "a.feather", "a.csv.bgz", "a.csv.lz4")) {
      assertThat(OutputFormat.refusal(Path.of(name))).as(name).isPresent();
    }
    for (String name : List.of("a", "a.txt", "a.out", "a.csv.gz", "a.npy", "b.zip/a")) {
      assertThat(OutputFormat.refusal(Path.of(name))).as(name).isEmpty();
    }
  }
}
