package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.vectors;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryTest {
  private static final double[][] POINTS = {{0, 0}, {3, 4}, {6, 8}};

  private final DataReader reader = new DataReader();

  @ParameterizedTest
  @CsvSource({
    "|u1, unsigned bytes",
    "|i1, signed bytes",
    "<f2, floats",
    ">f2, floats",
    "<f4, floats",
    ">f4, floats",
    "<i2, floats",
    ">u2, floats",
    "<f8, doubles",
    ">f8, doubles",
    "<i4, doubles",
    ">u4, doubles",
    "<i8, doubles",
    ">u8, doubles"
  })
  void everyLayoutGivesTheSameVectorsInTheNarrowestType(String code, String type)
      throws IOException {
    Dataset<?> byRows = reader.read(file("a.npy", npy(code, "False", "3, 2", 0, 0, 3, 4, 6, 8)));
    Dataset<?> byColumns = reader.read(file("a", npy(code, "True", "3, 2", 0, 3, 6, 0, 4, 8)));
    assertThat(vectors(byRows)).isEqualTo(POINTS);
    assertThat(vectors(byColumns)).isEqualTo(POINTS);
    assertThat(byRows.type()).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource({
    "|u1, 255",
    "|i1, -128",
    "<u2, 65535",
    "<i2, -3",
    "<u4, 4294967295",
    "<i8, -5",
    "<f2, 0.25"
  })
  void signsAndFractionsSurvive(String code, double value) throws IOException {
    assertThat(vectors(reader, file("a.npy", npy(code, "False", "1,", value)))[0])
        .containsExactly(value);
  }

  @Test
  void laterAxesAreFlattenedTheSameInBothOrders() throws IOException {
    double[][] flat = {{1, 2, 3, 4, 5, 6}};
    assertThat(vectors(reader, file("a", npy("<f4", "False", "1, 2, 3", 1, 2, 3, 4, 5, 6))))
        .isEqualTo(flat);
    assertThat(vectors(reader, file("a", npy("<f4", "True", "1, 2, 3", 1, 4, 2, 5, 3, 6))))
        .isEqualTo(flat);
  }

  @ParameterizedTest
  @ValueSource(strings = {"False", "True"})
  void anArrayCutAnywhereIsRefused(String fortran) {
    byte[] whole = npy("<f4", fortran, "3, 2", 0, 0, 3, 4, 6, 8);
    for (int length = 6; length < whole.length; length++) {
      assertRefused(reader, file("a.npy", Arrays.copyOf(whole, length)), "a.npy", "cut short");
    }
    assertRefused(reader, file("a.npy", Arrays.copyOf(whole, whole.length + 1)), "more bytes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "<f8; False; 1000000000, 1000000; cut short",
        "<f8; True; 200000000, 1000000; cut short",
        "<f8; False; 3000000000, 2; limit",
        "<f8; False; 1, 2000, 2000; allowed",
        "<f8; False; 1, 0; allowed",
        "<f8; False; 99999999999999999999, 2; shape",
        "<f8; False; ''; shape",
        "<c8; False; 1, 2; real numbers",
        "|O; False; 1, 2; real numbers",
        "<f8; Maybe; 1, 2; damaged"
      })
  void claimsInTheHeaderAreChecked(String code, String fortran, String shape, String problem) {
    assertRefused(reader, file("a.npy", npy(code, fortran, shape)), problem);
  }

  @Test
  void integersThatADoubleWouldRoundAreRefused() {
    assertRefused(reader, file("a.npy", npy("<i8", "False", "2,", 1, 1e18)), "row 1", "2^53");
  }

  @Test
  void vectorsAndFaultsAreFoundPastTheFirstBlock() throws IOException {
    int rows = 40_000;
    double[] values = IntStream.range(0, 3 * rows).asDoubleStream().toArray();
    double[][] byRows = new double[rows][];
    double[][] byColumns = new double[rows][];
    ByteArrayOutputStream fvecs = new ByteArrayOutputStream();
    for (int row = 0; row < rows; row++) {
      byRows[row] = Arrays.copyOfRange(values, 3 * row, 3 * row + 3);
      byColumns[row] = new double[] {row, rows + row, 2 * rows + row};
      fvecs.writeBytes(encode("<i4", 3));
      fvecs.writeBytes(encode("<f4", byRows[row]));
    }
    String shape = rows + ", 3";
    byte[] whole = npy(">f4", "False", shape, values);
    assertThat(vectors(reader, file("a.npy", whole))).isEqualTo(byRows);
    assertThat(vectors(reader, file("a", npy("<i8", "True", shape, values)))).isEqualTo(byColumns);
    assertThat(vectors(reader, file("a.fvecs", fvecs.toByteArray()))).isEqualTo(byRows);
    assertThat(vectors(new DataReader().limit(20_001), file("a.npy", whole)))
        .isEqualTo(Arrays.copyOf(byRows, 20_001));

    assertRefused(reader, file("a", Arrays.copyOf(whole, whole.length - 13)), "row 39998", "short");
    values[3 * 30_000] = 1e18;
    assertRefused(reader, file("a", npy("<i8", "False", shape, values)), "row 30000", "2^53");
    byte[] spoilt = fvecs.toByteArray();
    spoilt[16 * 30_000] = 4;
    assertRefused(reader, file("a.fvecs", spoilt), "row 30000", "4 numbers");
  }

  @Test
  void arraysHaveNoColumnsToChoose() {
    assertRefused(
        reader.columns("1"), file("a.npy", npy("<f4", "False", "1, 2", 1, 2)), "`column`");
  }

  @ParameterizedTest
  @CsvSource({"fvecs, <f4", "ivecs, <i4", "bvecs, |u1"})
  void vecsFilesAreReadAndChecked(String extension, String code) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (double[] point : POINTS) {
      out.writeBytes(encode("<i4", point.length));
      out.writeBytes(encode(code, point));
    }
    byte[] whole = out.toByteArray();
    String name = "a." + extension;
    assertThat(vectors(reader, file(name, whole))).isEqualTo(POINTS);
    assertRefused(reader, file(name, Arrays.copyOf(whole, whole.length - 1)), "row 2", "cut short");
    assertRefused(reader, file(name, Arrays.copyOf(whole, whole.length + 2)), "row 3", "cut short");
    whole[whole.length / 3] = 3;
    assertRefused(reader, file(name, whole), "row 1", "3 numbers");
    assertRefused(reader, file(name, "some text"), "allowed");
  }

  @ParameterizedTest
  @CsvSource({
    "|u1, |u1, 3, unsigned bytes",
    "|u1, <f8, 3, unsigned bytes",
    "|u1, |i1, -3, floats",
    "|u1, <f4, 0.5, floats",
    "<f4, <f8, 0.5, floats",
    "<f4, <f8, 0.1, doubles",
    "<f8, |u1, 3, doubles"
  })
  void dataIsWidenedOnlyForQueriesThatNeedIt(String one, String other, double number, String common)
      throws IOException {
    Dataset<?> data = reader.read(file("a", npy(one, "False", "1, 2", 200, 4)));
    Dataset<?> queries = reader.read(file("q", npy(other, "False", "1, 2", number, 4)));
    DataType<?> type = data.commonType(queries);
    assertThat(type).hasToString(common);
    assertThat(vectors(queries.as(type))[0]).containsExactly(number, 4);
    assertThat(vectors(data.as(type))[0]).containsExactly(200, 4);
  }

  @Test
  void vectorsAreNeverNarrowed() throws IOException {
    Dataset<?> doubles = reader.read(file("a.npy", npy("<f8", "False", "1,", 0.1)));
    assertThatThrownBy(() -> doubles.as(VectorType.FLOATS)).isInstanceOf(InputException.class);
  }

  private static byte[] npy(String code, String fortran, String shape, double... values) {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n".formatted(code, fortran, shape);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes("\u0093NUMPY\1\0".getBytes(ISO_8859_1));
    out.writeBytes(encode("<u2", header.length()));
    out.writeBytes(header.getBytes(ISO_8859_1));
    out.writeBytes(encode(code, values));
    return out.toByteArray();
  }

  private static byte[] encode(String code, double... values) {
    ByteBuffer out = ByteBuffer.allocate(8 * values.length);
    out.order(code.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    for (double value : values) {
      switch (code.substring(1)) {
        case "f2" -> out.putShort(Float.floatToFloat16((float) value));
        case "f4" -> out.putFloat((float) value);
        case "f8" -> out.putDouble(value);
        case "i1", "u1" -> out.put((byte) value);
        case "i2", "u2" -> out.putShort((short) value);
        case "i4", "u4" -> out.putInt((int) (long) value);
        default -> out.putLong((long) value);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
