package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.metric.Metrics;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexCommandTest {
  private static final String FIRMS =
      """
      id,name,city,x,y,hash
      007,Acme Ltd,Oslo,1,2,ff00
      b,ACME LTD,oslo,1.5,2,ff01
      c,,Rome,,,
      d,Cafe\u0301 Acme,Rome,4,-1,0f0f
      e,Acme Ltd.,,3,7,ff00
      f,Acme Ltd,Rome,2,2.5,7f00
      """;
  private static final String NEW =
      """
      id,name,city,x,y,hash
      g,acme ltd,Oslo,1,1,ff03
      h,Café Acme,Rome,0,5,0f0e
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    write("firms.csv", FIRMS);
    write("new.csv", NEW);
    write("all.csv", FIRMS + NEW.substring(NEW.indexOf('\n') + 1));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  /** Runs {@code words}, in which {@code @name} is a file in the test's folder. */
  private Run run(String input, String words) {
    return Run.of(
        input,
        Arrays.stream(words.split(" +"))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  private Run run(String words) {
    return run("", words);
  }

  private String out(String words) {
    Run run = run(words);
    assertThat(run.status()).as(words + ": " + run.err()).isZero();
    return run.out();
  }

  private void assertSame(String onIndex, String onFile) {
    assertThat(out(onIndex)).as(onIndex).isEqualTo(out(onFile)).containsPattern("\n.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--column name",
        "--column name --id id --keep city,x --ignore-case",
        "--column name --metric jaccard:q=2 --keep 3",
        "--column name --fragments 4",
        "--column x,y --id id",
        "--column x,y --metric dtw",
        "--column hash --as hex",
        "--field name=levenshtein --field 0.5*x,y=manhattan --field hash=hex:hamming --ignore-case"
      })
  void answersAsTheFileDoes(String options) {
    out("index build @firms.csv -o @i " + options);
    out("index build @new.csv -o @n " + options);
    for (String command :
        List.of(
            "search @i @new.csv -k 3",
            "search @i @new.csv -r 2 --count",
            "search @i @n -k 2 --ties",
            "search @firms.csv @n -k 2",
            "search @i @new.csv -k 2 --plan scan",
            "search @i @new.csv -k 2 --limit 2",
            "join @i -r 3",
            "join @i -k 1",
            "join @i @new.csv -k 1",
            "join @new.csv @i -k 2",
            "join @n @i -r 3",
            "cluster @n -r 9")) {
      String onFiles = command.replace("@i ", "@firms.csv ").replace("@n ", "@new.csv ");
      assertSame(command, onFiles + " " + options);
    }
    assertSame("join @i -k 1 " + options, "join @i -k 1");
    out("index add @i @new.csv");
    assertSame("join @i -k 3", "join @all.csv -k 3 " + options);
    out("index compact @i");
    assertSame("search @i @new.csv -k 9", "search @all.csv @new.csv -k 9 " + options);
    assertThat(out("index verify @i")).contains("is sound");
  }

  @Test
  void keptColumnsServeAsKeys() {
    String options = " --column name --id id --keep city --ignore-case";
    out("index build @firms.csv -o @i" + options);
    assertSame("join @i -r 9 --same city", "join @firms.csv -r 9 --same city" + options);
    assertSame(
        "search @i @new.csv -k 2 --different city",
        "search @firms.csv @new.csv -k 2 --different city" + options);
    run("join @i -r 1 --same x").assertFailed(1, "'x' for --same", "--keep");
  }

  @Test
  void keepsWhatTheMetricWasMadeFrom() throws IOException {
    String fitted = " --column x,y --metric mahalanobis";
    out("index build @firms.csv -o @i" + fitted);
    assertSame("search @i --query 2,2 -k 4", "search @firms.csv --query 2,2 -k 4" + fitted);
    assertSame("search @i --query 2,2 -k 4" + fitted, "search @i --query 2,2 -k 4");

    write("costs", "  A C\nA 0 3\nC 3 0\n");
    write("reads.fasta", ">r1\nacca\n>r2\nAACC\n");
    out("index build @reads.fasta -o @m --matrix @costs");
    String expected = out("search @reads.fasta --query aaca -k 2 --matrix @costs");
    Files.delete(folder.resolve("costs"));
    assertThat(out("search @m --query aaca -k 2")).isEqualTo(expected);

    write("matrix.csv", ",p,q,r\np,0,1,2\nq,1,0,2\nr,2,2,0\n");
    out("index build @matrix.csv -o @d --metric precomputed");
    assertSame("join @d -k 1", "join @matrix.csv -k 1 --metric precomputed");
    run("index add @d @matrix.csv").assertFailed(1, "cannot grow");
  }

  @Test
  void asksForTheUsersOwnMetricAgain() throws IOException {
    write(
        "Lengths.java",
        """
        public class Lengths implements io.sextant.metric.Metric<String> {
          public double distance(String a, String b) { return Math.abs(a.length() - b.length()); }
        }
        """);
    out("index build @firms.csv -o @i --column name --metric @Lengths.java");
    run("search @i --query abc -k 1").assertFailed(2, "give it again, with --metric");
    assertThat(run("search @i --query abc -k 1 --metric @Lengths.java").column("distance"))
        .containsExactly("5");
    for (Path file : files("i")) {
      assertThat(Files.readString(file, ISO_8859_1).replace("\0", "")).doesNotContain("Lengths");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--metric osa",
        "--column city",
        "--id id",
        "--keep city",
        "--ignore-case",
        "--fragments 3",
        "--as hex"
      })
  void refusesOptionsThatConflict(String option) {
    out("index build @firms.csv -o @i --column name");
    run("search @i --query a -k 1 " + option).assertFailed(2, option.split(" ", -1)[0]);
    // Added records may bring a column of ids.
    if (!option.startsWith("--id")) {
      run("index add @i @new.csv " + option).assertFailed(2, option.split(" ", -1)[0]);
    }
  }

  @Test
  void neverReusesANumber() {
    run("a\nb\nc\n", "index build - -o @i");
    out("index remove @i 2");
    run("d\ne\nf\n", "index add @i -");
    run("0\r\n4\r\n", "index remove @i -");
    out("index compact @i");
    run("g\n", "index add @i -");
    assertThat(run("search @i --query z -k 9").column("match_id"))
        .containsExactly("1", "3", "5", "6");
    assertThat(out("index info @i")).contains("records    4", "levenshtein", "go on from 7");
  }

  @Test
  void aRefusedChangeChangesNothing() throws IOException {
    out("index build @firms.csv -o @i --column name --id id");
    String before = out("join @i -k 9");
    StringBuilder many = new StringBuilder("id,name\n");
    IntStream.range(0, 900).forEach(n -> many.append(n == 300 ? "b" : "n" + n).append(",x\n"));
    write("many.csv", many.toString());
    run("index add @i @many.csv").assertFailed(1, "many.csv, line 302", "'b' is already taken");
    run("name,city\nx,y\n", "index add @i -").assertFailed(1, "column of ids");
    run("index remove @i b 7").assertFailed(1, "no record has the id '7'");
    assertThat(out("join @i -k 9")).isEqualTo(before);

    run("id,name\n1,a\n1,b\n", "index build - -o @j --column name --id id")
        .assertFailed(1, "line 3", "already taken");
    run("index build - -o @k --input-format csv --column name --keep city")
        .assertFailed(1, "empty");
    run("index info @j").assertFailed(1, "index");
    out("index build @new.csv -o @j --column name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"euclidean", "cosine", "manhattan", "mahalanobis", "emd", "dtw", "erp"})
  void answersQueriesOfDoublesFromItsFloats(String metric) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(600 * 16).order(ByteOrder.LITTLE_ENDIAN);
    Random random = new Random(0);
    while (bytes.hasRemaining()) {
      bytes
          .putInt(3)
          .putFloat(random.nextFloat())
          .putFloat(random.nextFloat())
          .putFloat(0.5f + random.nextFloat());
    }
    Files.write(folder.resolve("points.fvecs"), bytes.array());
    out("index build @points.fvecs -o @i --metric " + metric);
    String asked = " --query 0.1,0.7,0.9 -k 5";
    assertSame("search @i" + asked, "search @points.fvecs --metric " + metric + asked);
    assertThat(run("search @i" + asked).err()).isEmpty();
  }

  @Test
  void widensItsNumbersForAddedVectors() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(18).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(2).put(new byte[] {1, 2}).putInt(2).put(new byte[] {9, 9});
    Files.write(folder.resolve("small.bvecs"), bytes.putInt(2).put(new byte[] {5, 0}).array());
    String added = "7 7\n".repeat(300) + "0.1 -300\n";
    write("added.txt", added);
    write("both.txt", "1 2\n9 9\n5 0\n" + added);
    out("index build @small.bvecs -o @i");
    assertSame("search @i --query 0.5,1 -k 2", "search @small.bvecs --query 0.5,1 -k 2");
    out("index remove @i 1");
    run(added + added + "1 2 3\n", "index add @i -").assertFailed(1, "line 603");
    assertThat(out("index info @i")).contains("bytes\nmetric", "records    2\n");
    out("index add @i @added.txt");
    assertThat(out("index info @i")).contains("doubles", "records    303");
    assertSame("search @i --query 0,-200 -k 4", "search @both.txt --query 0,-200 -k 4");
    assertThat(run("search @i --query 9,9 -k 1").column("match_id")).containsExactly("3");
  }

  @Test
  void writesNothingOverAnInputOrIntoAnIndex() {
    out("index build @firms.csv -o @i --column name");
    run("search @i --query a -k 1 -o @i/hits.tsv").assertFailed(2, "inside the index");
    run("index build @new.csv -o @i/j --column name").assertFailed(2, "inside the index");
    run("index build @new.csv -o @j --stats @j/s --column name").assertFailed(2, "inside");
    run("index add @i @new.csv --stats @new.csv").assertFailed(2, "would replace the input");
    run("index build @new.csv -o @i --column name").assertFailed(1, "already holds");
    run("index build @new.csv -o @new.csv --column name").assertFailed(1, "new.csv");
    assertThat(folder.resolve("new.csv")).hasContent(NEW);
  }

  @Test
  void saysWhyAnIndexCannotBeUsed() throws IOException {
    run("index info @firms.csv").assertFailed(1, "firms.csv", "index");
    run("index info @none").assertFailed(1, "none");
    run("search @ --query a -k 1").assertFailed(1, "not a saved index");
    out("index build @firms.csv -o @i --column name");
    run("dedupe @i -r 1").assertFailed(1, "only search, join, cluster and profile");
    try (Index<String> _ =
        Index.builder(Metrics.levenshtein()).openForWriting(folder.resolve("i"))) {
      run("index remove @i 0").assertFailed(1, "writer");
    }
    for (Path file : files("i")) {
      byte[] sound = Files.readAllBytes(file);
      if (sound.length > 0) {
        Files.write(file, Arrays.copyOf(sound, sound.length - 1));
        run("index verify @i").assertFailed(1, "corrupt");
        Files.write(file, sound);
      }
    }
  }

  @Test
  void buildsFromAFileLargerThanTheHeap() throws Exception {
    String note = "x".repeat(1000);
    try (BufferedWriter rows = Files.newBufferedWriter(folder.resolve("large.csv"))) {
      rows.write("name,note\n");
      for (int row = 0; row < 40_000; row++) {
        rows.write("n" + row + "," + note + "\n");
      }
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-Xmx32m", "-XX:TieredStopAtLevel=1", "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("index build large.csv -o i --column name --keep note".split(" ")));
    Process build =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    assertThat(build.inputReader().readAllAsString()).contains("indexed 40000 records");
    assertThat(build.waitFor()).isZero();
    assertThat(run("search @i --query n39999 -k 1").column("match_id")).containsExactly("39999");
  }

  private List<Path> files(String index) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(index))) {
      return files.toList();
    }
  }
}
