package io.sextant.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginalTest {
  private static byte[] without(DataReader reader, String name, byte[] file, int... records)
      throws IOException {
    BitSet removed = new BitSet();
    Arrays.stream(records).forEach(removed::set);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Original original = reader.readOriginal(Source.of(name, new ByteArrayInputStream(file)))) {
      original.writeWithout(removed, out);
    }
    return out.toByteArray();
  }

  /** Checks that the parts between « and » go, in each encoding and with each line end. */
  private static void check(DataReader reader, String name, String marked, int... records)
      throws IOException {
    for (Charset encoding : List.of(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE)) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        String text = "\uFEFF" + marked.replace("\n", end);
        assertThat(without(reader, name, text.replaceAll("[«»]", "").getBytes(encoding), records))
            .as(encoding + " " + end.length())
            .isEqualTo(text.replaceAll("«[^»]*»", "").getBytes(encoding));
      }
    }
  }

  @Test
  void copiesTextOfEveryFormat() throws IOException {
    DataReader plain = new DataReader();
    check(plain, "a.txt", "«one\n»\n \u0A0D\u0D0A two \n«three»", 0, 2);
    check(plain, "a.fa", ";c\n>a x\nAC\ngt\n«>b\nAC\n;in\nGT\n»#c\n«>e\n»>d\nTT", 1, 2);
    check(plain, "a.fq", "«@a\nAC\nGT\n+\n@@\n+I\n»@b\nAC\n+b\nII\n«@c\nA\n+\nI\n»", 0, 2);
    check(plain, "a.fps", "#FPS1\n#num_bits=8\n01\ta\tx\n«01\tb\n»#FPS1\n02\tc\n", 1);
    check(plain, "a.hex", "0xFF\n«ff\n»00\n", 1);
    check(plain, "a.txt", "# x y\n«1 2\n»1.0  2.00\n", 0);
    check(
        new DataReader().columns("name"),
        "a.csv",
        "Title\n\nname;note\n\"a\";\"x\ny\"\n«b;\"\n\n\"\"q\"\"\n\"\n»;\nc;5\" nail\n«d;\n»",
        1,
        3);
    check(new DataReader().columns("a"), "a.csv", "a, b\n«x, \"y\n\"\n»z, w\n", 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "Shift_JIS", "IBM037"})
  void copiesLongFilesWithMixedLineEnds(Charset encoding) throws IOException {
    Random random = new Random(1);
    StringBuilder all = new StringBuilder("a,b\n");
    StringBuilder kept = new StringBuilder(all);
    int[] removed = random.ints(9000, 0, 20_000).sorted().toArray();
    for (int record = 0; record < 20_000; record++) {
      String[] ends = {"\n", "\r\n", "\r"};
      String cell = random.nextBoolean() ? "x" : "\"" + ends[random.nextInt(3)] + "\"";
      String row = record + "," + cell + ends[random.nextInt(3)];
      all.append(row);
      kept.append(Arrays.binarySearch(removed, record) < 0 ? row : "");
    }
    DataReader reader = new DataReader().columns("a").encoding(encoding);
    assertThat(without(reader, "a.csv", all.toString().getBytes(encoding), removed))
        .isEqualTo(kept.toString().getBytes(encoding));
  }

  @Test
  void correctsTheCountOfWordVectors() throws IOException {
    byte[] file = "3 2\r\na 1.5 2\r\nb 1.5 2\r\nc 3 4\r\n".getBytes(UTF_8);
    assertThat(without(new DataReader(), "a.vec", file, 1))
        .asString(UTF_8)
        .isEqualTo("2 2\r\na 1.5 2\r\nc 3 4\r\n");
  }

  private static byte[] npy(String order, String rows, String numbers) {
    String header =
        "{'descr': '|u1', 'fortran_order': " + order + ", 'shape': (" + rows + ", 2), }";
    return ("\u0093NUMPY\1\0v\0" + header + " ".repeat(117 - header.length()) + "\n" + numbers)
        .getBytes(ISO_8859_1);
  }

  @Test
  void copiesArraysWithACorrectedHeader() throws IOException {
    DataReader reader = new DataReader();
    assertThat(without(reader, "a", npy("False", "10", "aAbBcCdDeEfFgGhHiIjJ"), 0, 8))
        .isEqualTo(npy("False", "8", "bBcCdDeEfFgGhHjJ"));
    assertThat(without(reader, "a", npy("True", "3", "abcABC"), 1))
        .isEqualTo(npy("True", "2", "acAC"));
    assertThat(without(reader, "a.bvecs", new byte[] {1, 0, 0, 0, 7, 1, 0, 0, 0, 8}, 0))
        .containsExactly(1, 0, 0, 0, 8);
  }

  @Test
  void refusesAFileThatChangedAndAReaderThatSkips(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.txt"), "a\nb\n");
    try (Original original = new DataReader().readOriginal(Source.of(file))) {
      Files.writeString(file, "c\na\nb\n");
      assertThatThrownBy(() -> original.writeWithout(new BitSet(), OutputStream.nullOutputStream()))
          .hasMessageContaining("changed while it was read");
    }
    assertThatThrownBy(() -> new DataReader().limit(1).readOriginal(Source.of(file)))
        .isInstanceOf(IllegalStateException.class);
  }
}
