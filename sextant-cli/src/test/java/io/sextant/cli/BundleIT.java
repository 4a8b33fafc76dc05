package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive with its own runtime, unpacked elsewhere and run with no JDK to find. */
@DisabledOnOs(OS.WINDOWS)
class BundleIT {
  @TempDir static Path folder;

  @BeforeAll
  static void unpack() throws IOException {
    String archive = Path.of("target/sextant-" + System.getProperty("sextant.version")) + "";
    String unpack = "mkdir \"$0\" && tar -xzf \"$1\"-*.tar.gz --strip-components 1 -C \"$0\"";
    assertThat(Programs.run("sh", "-c", unpack, folder.resolve("my sextant"), archive))
        .isEqualTo(new Run(0, "", ""));
    Files.writeString(
        folder.resolve("Lanes.java"),
        """
        import io.sextant.metric.Metric;
        import jdk.incubator.vector.IntVector;

        public class Lanes implements Metric<String> {
          public double distance(String a, String b) {
            return Math.abs(a.length() - b.length()) * IntVector.SPECIES_128.length();
          }
        }
        """);
  }

  @Test
  void itStartsFromItsOwnRuntimeAndCacheWithNoWarning() throws IOException {
    String flags = "-XX:AOTMode=on -Xlog:class+load:file=loaded -XshowSettings:properties";
    Run run = shell("SEXTANT_JAVA_OPTS='" + flags + "' sextant --version");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).containsPattern("java.home = .*my sextant/runtime\n");
    assertThat(Files.readString(folder.resolve("loaded")))
        .contains(
            " picocli.CommandLine source: shared objects file",
            " jdk.incubator.vector.FloatVector source: shared objects file");
    Run search = shell("sextant search samples/words.txt --query recieve -k 3 --quiet");
    assertThat(search.out()).contains("relieve");
    assertThat(search.err()).isEmpty();
  }

  @Test
  void theKernelsAreCompiledToVectorInstructions() {
    String flags = "-XX:+PrintIntrinsics -XX:-DisplayVMOutputToStderr -Xbatch";
    Run run =
        shell(
            "seq 32000 | xargs -n 32 | tr ' ' '\\t' >points.tsv\n"
                + ("SEXTANT_JAVA_OPTS='" + flags + "' sextant join points.tsv -k 2 -o out.tsv")
                + " --plan scan --quiet | grep -cE 'VectorSupport::.*(intrinsic|late inline suc)'");
    assertThat(run.err()).isEmpty();
    assertThat(Integer.parseInt(run.out().strip())).isPositive();
  }

  @Test
  void itCompilesAUsersMetric() {
    String search = "sextant search samples/words.txt --query recieve -k 1 --quiet --metric ";
    assertThat(shell(search + "samples/SortedLetters.java").out()).contains("\treceive\n");
    Run run = shell("echo a | sextant search - --query abc -k 1 --quiet --metric Lanes.java");
    assertThat(run.out()).as(run.err()).endsWith("\t8\tabc\ta\n");
  }

  @Test
  void itHasTheModulesThatFormatsAndEncodingsNeed() {
    Run run =
        shell(
            """
            for format in parquet xlsx jsonl; do
              sextant join samples/words.txt -r 1 -o pairs.$format --quiet
              sextant search pairs.$format --column left --query believe -r 0 --count --quiet
            done
            sextant search samples/words.txt --encoding x-MacRoman --query a -k 1 --quiet
            sextant cluster samples/words.txt -r 1 --report report.html --quiet
            """);
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isZero();
  }

  @Test
  void itMakesACacheForTheUserOnlyOnceItsOwnIsRefused() {
    String list = "sextant --version\n" + Installation.AWAIT_CACHE + "ls \"$XDG_CACHE_HOME\"/*/*\n";
    assertThat(shell("unset SEXTANT_NO_CACHE\n" + list).out()).endsWith("\nbundled\n");
    String copy = "unset SEXTANT_NO_CACHE; cp -R 'my sextant' copy; PATH=$PWD/copy/bin:$PATH\n";
    Run copied = shell(copy + list + "SEXTANT_JAVA_OPTS=-XX:AOTMode=on sextant --version");
    assertThat(copied.out()).contains("classes.jsa");
    assertThat(copied.err()).isEmpty();
    assertThat(copied.status()).isZero();
  }

  private static Run shell(String lines) {
    String setting =
        """
        ln -sfn 'my sextant/samples' samples
        export PATH="$PWD/my sextant/bin:$PATH" XDG_CACHE_HOME=$PWD/cache SEXTANT_NO_CACHE=1
        unset JAVA_HOME
        """;
    return Programs.run(
        new ProcessBuilder("bash", "-e", "-c", setting + lines).directory(folder.toFile()));
  }
}
