package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code cluster} and {@code dedupe}. */
class ClusterCommandTest {
  private static final String CHAIN = "AAAA\nAAAT\nAATT\nATTT\n" + JoinCommandTest.PADDING;
  private static final String FIRMS =
      "\uFEFFid,name,city\r\n1,,Hull\r\n2,\"Acme, Ltd\",Leeds\r\n3,Bolt,\r\n"
          + "4,\"ACME,\r\nLtd\",Leeds\r\n5,Bolt,York\r\n6,,Hull";
  private static final String FIRM_OPTIONS =
      " --column name --id id --same city --ignore-case -r 2";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"auto,1", "auto,16", "scan,16", "pivots,16", "mvp,1", "overlap,16"})
  void onlyComponentsChain(String plan, int threads) {
    String cluster = "cluster - -r 1 --plan " + plan + " --threads " + threads;
    assertThat(Run.line(CHAIN, cluster).column("cluster")).startsWith("0", "0", "1", "1", "2");
    assertThat(Run.line(CHAIN, cluster + " --rule components").column("cluster"))
        .startsWith("0", "0", "0", "0", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"leader", "components", "butina", "dbscan --min-points 3"})
  void aSecondPassRemovesNothing(String rule) {
    Run first = Run.line(CHAIN, "dedupe - -r 1 --rule " + rule);
    assertThat(first.err()).containsPattern("removed [23] of 304 records");
    Run second = Run.line(first.out(), "dedupe - -r 1 --rule " + rule);
    assertThat(second.out()).isEqualTo(first.out());
    assertThat(second.err()).contains("removed 0 of");
  }

  @Test
  void hdbscanNeedsNoRadiusAndPicksNeedACount() {
    String names = "Anna\nAnne\nAnn\nRobert\nRoberta\nRupert\nXiaoling\n";
    String hdbscan = " - --rule hdbscan --min-cluster-size 3 --min-points 2";
    assertThat(Run.line(names, "cluster" + hdbscan).column("noise")).endsWith("no", "yes");
    assertThat(Run.line(names, "dedupe" + hdbscan).out()).isEqualTo("Anna\nRobert\nXiaoling\n");
    assertThat(Run.line(names, "cluster - -r 1 --min-cluster-size 3").err()).contains("hdbscan");
    assertThat(Run.line(names, "pick - -k 3").column("text"))
        .containsExactly("Anna", "Xiaoling", "Robert");
    assertThat(Run.line(names, "pick -").err()).contains("how many");
  }

  @Test
  void manyEqualRowsAreOneCluster() {
    assertThat(Run.line("CASSLGF\n".repeat(200_000), "dedupe - -r 1 --rule components"))
        .isEqualTo(
            new Run(
                0,
                "CASSLGF\n",
                "sextant: removed 199999 of 200000 records, and kept 1" + System.lineSeparator()));
  }

  @Test
  void aRecordWithAnEmptyCellIsItsOwnCluster() {
    Run run = Run.line(FIRMS.replace(",\r\nL", ", L"), "cluster - --keep city" + FIRM_OPTIONS);
    assertThat(run.out())
        .isEqualTo(
            """
            id\tcluster\trepresentative\tdistance\tsize\ttext\tcity
            1\t0\t1\t0\t1\t\tHull
            2\t1\t2\t0\t2\tAcme, Ltd\tLeeds
            3\t2\t3\t0\t1\tBolt\t
            4\t1\t2\t0\t2\tACME, Ltd\tLeeds
            5\t3\t5\t0\t1\tBolt\tYork
            6\t4\t6\t0\t1\t\tHull
            """);
    assertThat(run.err())
        .contains("2 records have an empty cell", "1 record has an empty cell for");
  }

  @Test
  void directionalGoesByTheCounts() {
    String cluster = "cluster - --rule directional --count-column n -r 1";
    assertThat(Run.line("umi,n\nAAAT,2\nAAAA,10\nCAAA,9.0\n", cluster).column("representative"))
        .containsExactly("1", "1", "2");
    Run.line("umi,n\nAAAT,2\nAAAA,1.000\n", cluster).assertFailed(1, "line 3", "not a count");
    Run.line("", "cluster - --count-column n -r 1").assertFailed(2, "--rule directional");
    Run.line("", "cluster - --min-points 2 -r 1").assertFailed(2, "--rule dbscan");
    Run.line("", "cluster -").assertFailed(2, "--radius");
  }

  @Test
  void noiseRepresentsItself() {
    Run run = Run.line("0 0\n1 0\n2 0\n9 0\n10 0\n", "cluster - -r 1 --rule dbscan --min-points 3");
    assertThat(run.column("representative")).containsExactly("1", "1", "1", "3", "4");
  }

  @Test
  void reportsTheLargestClusters() throws IOException {
    Path page = folder.resolve("r.html");
    assertThat(Run.line("<b>1\n<b>2\nalone\n", "cluster - -r 1 --report {}", page).status())
        .isZero();
    assertThat(Files.readString(page))
        .contains("Clusters: 2", "&lt;b&gt;2")
        .doesNotContain("alone");
  }

  @Test
  void dedupeCopiesBytesFromAndToCompressedFiles() throws IOException {
    String kept = FIRMS.replace("4,\"ACME,\r\nLtd\",Leeds\r\n", "");
    assertThat(Run.line(FIRMS, "dedupe -" + FIRM_OPTIONS).out()).isEqualTo(kept);
    Path in = folder.resolve("in.csv.gz");
    Path out = folder.resolve("out.csv.gz");
    try (OutputStream file = new GZIPOutputStream(Files.newOutputStream(in))) {
      file.write(FIRMS.getBytes(UTF_8));
    }
    assertThat(Run.line("", "dedupe {} -o {}" + FIRM_OPTIONS, in, out).err())
        .contains("will be kept", "removed 1 of 6 records, and kept 5");
    try (InputStream file = new GZIPInputStream(Files.newInputStream(out))) {
      assertThat(file.readAllBytes()).isEqualTo(kept.getBytes(UTF_8));
    }
  }

  @Test
  void dedupeNeverTakesDifferentLinesForEqual() {
    String wines = "Rioja 2015 0.75\nChianti 2015 0.75\n";
    Run.line(wines, "dedupe - -r 0").assertFailed(1, "--input-format lines");
    assertThat(Run.line(wines, "dedupe - -r 0 --input-format lines").out()).isEqualTo(wines);
    assertThat(Run.line(wines, "dedupe - -r 0 --input-format vectors").out()).hasLineCount(1);
    String serials = "9007199254740992,1\n9007199254740993,1\n";
    Run.line(serials, "dedupe - -r 0").assertFailed(1, "line 2", "--metric levenshtein");
    assertThat(Run.line(serials, "dedupe - -r 0 --metric levenshtein").out()).isEqualTo(serials);
  }

  @Test
  void dedupeRefusesToLoseOrMisnameAnything() throws IOException {
    Path in = Files.writeString(folder.resolve("in.fa"), ">a\nAC\n>b\nac\n");
    Run.line("", "dedupe {} -r 0 --limit 1", in).assertFailed(2, "--limit");
    Run.line("", "dedupe {} -r 0 --fragments 1", in).assertFailed(2, "--fragments");
    Run.line("0 1\n1 0\n", "dedupe - -r 0 --metric precomputed").assertFailed(2, "square");
    Run.line("", "dedupe {} -r 0 -o {}", in, in).assertFailed(2, "would replace the input");
    Run.line("", "dedupe {} -r 0 --output-format csv", in).assertFailed(2, "fasta");
    Run.line("", "dedupe {} -r 0 -o {}", in, folder.resolve("o.csv")).assertFailed(2, "extension");
    assertThat(folder.toFile().list()).containsExactly("in.fa");
    Path out = folder.resolve("o.fasta");
    assertThat(Run.line("", "dedupe {} -r 0 -o {}", in, out).status()).isZero();
    assertThat(out).hasContent(">a\nAC\n");
  }
}
