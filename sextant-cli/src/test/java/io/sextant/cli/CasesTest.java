package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files and commands on which similar tools go wrong. Each is padded with far records, and runs
 * under every plan that suits it. The library's own traps are in KnownTrapsTest.
 */
class CasesTest {
  private static final int PADDING = 300;
  private static final List<String> SET_PLANS = List.of("auto", "scan", "pivots", "mvp", "overlap");
  private static final List<String> TEXT_PLANS =
      List.of("auto", "scan", "pivots", "mvp", "overlap", "keys");
  private static final List<String> VECTOR_PLANS =
      List.of("auto", "scan", "pivots", "mvp", "projection");
  private static final String FAR_TEXTS =
      far(i -> Integer.toString(1000 + i).replaceAll("\\d", "$0$0$0"));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"NaN,2", "inf,2", "1", "1,2,3"})
  void aBadVectorNamesItsLine(String bad) {
    Run.line("1,2\n" + bad + "\n1,3\n", "join - -r 1").assertFailed(1, "line 2");
  }

  @Test
  void aZeroVectorHasNoAngleAndAnyOtherIsAtZeroFromItself() {
    String data = "1 1 1\n1 1 0\n" + far(i -> "-5 " + i + " -" + i % 17);
    String search = "search - --metric angular -r 0 --query 1,1,1 --query 1,1,0";
    assertRows(VECTOR_PLANS, data, search, "match_id distance", "0 0", "1 0");
    Run.line("0 0 0\n" + data, search).assertFailed(1, "line 1");
    Run.line(data, search + " --query 0,0,0 -o {}", folder.resolve("hits.tsv"))
        .assertFailed(1, "--query");
  }

  @Test
  void emptyFingerprintsAreEqual() {
    String data = "#FPS1\n00\n00\n01\n" + far(i -> "%02x".formatted(2 + i % 254));
    assertRows(
        SET_PLANS, data, "search - --query 00 -k 3", "match_id distance", "0 0", "1 0", "2 1");
  }

  @Test
  void tiesGoToTheEarlierRow() {
    String data = "cot\nbat\ncat\ncut\ncar\n" + FAR_TEXTS;
    String search = "search - --query cat -k ";
    assertRows(TEXT_PLANS, data, search + 2, "match_id", "2", "0");
    assertRows(TEXT_PLANS, data, search + 3, "match_id", "2", "0", "1");
    assertRows(TEXT_PLANS, data, search + "2 --ties", "match_id", "2", "0", "1", "3", "4");
  }

  @Test
  void aRowIsLeftOutByPositionAndAPairComesOnce() {
    for (String plan : TEXT_PLANS) {
      assertThat(Run.line("a\na\nb\n" + FAR_TEXTS, "join - -k 1 --plan " + plan).column("right_id"))
          .startsWith("1", "0", "0");
    }
    assertRows(
        TEXT_PLANS, "CASSSSF\nCASSF\n" + FAR_TEXTS, "join - -r 2", "left_id right_id", "0 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 16})
  void groupsNeitherChainNorVary(int threads) {
    String data = "AAAA\nAAAT\nAATT\nATTT\n" + FAR_TEXTS;
    for (String plan : TEXT_PLANS) {
      String options = " - -r 1 --threads " + threads + " --plan " + plan;
      assertThat(Run.line(data, "cluster" + options).column("cluster"))
          .startsWith("0", "0", "1", "1", "2");
      assertThat(Run.line(data, "cluster" + options + " --rule components").column("cluster"))
          .startsWith("0", "0", "0", "0", "1");
      String once = Run.line(data, "dedupe" + options).out();
      assertThat(once).isEqualTo("AAAA\nAATT\n" + FAR_TEXTS);
      assertThat(Run.line(once, "dedupe" + options).out()).isEqualTo(once);
    }
  }

  @Test
  void invisibleBytesChangeNothing() {
    String table = "\uFEFFid,name\r\n007,\"Acme, Ltd\"\r\n" + far(i -> i + "," + i * 7919 + "\r");
    String search = "search - --id id --column name --query Acme,Ltd -r 1";
    assertRows(TEXT_PLANS, table, search, "match_id distance", "007 1");
    String others =
        far(i -> ">f\n" + Integer.toBinaryString(512 + i).replace('0', 'K').replace('1', 'L'));
    String fasta = ">a\r\nACgt\r\nac\r\n>b\nacGTAC\n" + others;
    assertRows(TEXT_PLANS, fasta, "join - -r 0", "left_id right_id distance", "a b 0");
  }

  @ParameterizedTest
  @CsvSource({"<f4, True", ">f4, False", "<f2, False", ">f2, True"})
  void npyLayoutsAgree(String type, String fortran) throws IOException {
    int rows = 3 + PADDING;
    ByteBuffer numbers = ByteBuffer.allocate(8 * rows);
    numbers.order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < 2 * rows; i++) {
      boolean byColumn = fortran.equals("True");
      float value = (byColumn ? i % rows : i / 2) * (3 + (byColumn ? i / rows : i % 2));
      var _ =
          type.endsWith("2")
              ? numbers.putShort(Float.floatToFloat16(value))
              : numbers.putFloat(value);
    }
    String whole =
        npyHeader(type, fortran, rows + ", 2")
            + new String(numbers.array(), 0, numbers.position(), ISO_8859_1);
    Path file = Files.writeString(folder.resolve("a.npy"), whole, ISO_8859_1);
    String search = "search {} --query 0,0 -k 3";
    for (String plan : VECTOR_PLANS) {
      assertThat(Run.line("", search + " --plan " + plan, file).column("distance"))
          .containsExactly("0", "5", "10");
    }
    Files.writeString(file, whole.substring(0, whole.length() - 1), ISO_8859_1);
    Run.line("", search, file).assertFailed(1, "a.npy", "cut short");
  }

  @Test
  void hexHasOneWidthAndNoSign() {
    String two = "8000000000000000\n00000000000000ff\n";
    String search = "search - --as hex --query 8000000000000000 -r 9";
    String others = far(i -> "0ffffff0%04x0000".formatted(i));
    assertRows(TEXT_PLANS, two + others, search, "match_id distance", "0 0", "1 9");
    Run.line(two + "ff\n", search).assertFailed(1, "line 3", "leading zeros");
  }

  /** One real process, for the pipes and for a locale that is set from its start. */
  @Test
  void aPausingGzipAndProcessSubstitutionAreReadWholeInAnyLocale() {
    List<String> command =
        Run.java("-Duser.language=tr", "-Duser.country=TR", "-XX:TieredStopAtLevel=1");
    String script =
        """
        (echo AAAI | gzip; sleep 2; echo AATT | gzip) |
          "$@" io.sextant.cli.Main search - <(echo aaai) -k 2 --ignore-case \
            --metric normalized-levenshtein\
        """;
    command.addAll(0, List.of(Programs.find("bash").toString(), "-c", script, "bash"));
    assertThat(Programs.run(command.toArray()).column("distance")).containsExactly("0", "0.5");
  }

  static String npyHeader(String type, String fortran, String shape) {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s)}\n".formatted(type, fortran, shape);
    return "\u0093NUMPY\1\0" + (char) header.length() + '\0' + header;
  }

  /** Checks some columns, which blanks separate, of every row under every plan. */
  private static void assertRows(
      List<String> plans, String data, String command, String columns, String... expected) {
    for (String plan : plans) {
      Run run = Run.line(data, command + " --plan " + plan);
      List<List<String>> found = Arrays.stream(columns.split(" ")).map(run::column).toList();
      assertThat(
              IntStream.range(0, found.getFirst().size())
                  .mapToObj(row ->
                      found.stream().map(cells -> cells.get(row)).collect(Collectors.joining(" "))))
          .as(plan)
          .containsExactly(expected);
    }
  }

  private static String far(IntFunction<String> record) {
    return IntStream.range(0, PADDING).mapToObj(record).collect(Collectors.joining("\n", "", "\n"));
  }
}
