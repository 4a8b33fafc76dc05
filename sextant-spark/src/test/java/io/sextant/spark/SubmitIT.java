package io.sextant.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The jar that users submit, under the commands of docs/spark.md. The scripts and the Python are
 * those of the installed PySpark, and the jars are those of the Spark that we build against.
 */
class SubmitIT {
  private static final String PYTHON = System.getenv().getOrDefault("SEXTANT_PYTHON", "python3");

  @TempDir Path folder;

  @AfterEach
  void removeLinks() throws IOException {
    SparkHome.unlink(folder);
  }

  @Test
  void theJarHasNoClassThatSparkHas() throws IOException {
    Set<String> ours;
    try (Stream<Path> built = Files.list(Path.of("target"))) {
      ours =
          classesOf(built.filter(f -> f.toString().endsWith("-all.jar")).findAny().orElseThrow());
    }
    assertThat(ours).contains("io/sextant/Index.class", "picocli/CommandLine.class");
    for (Path jar : sparkJars()) {
      assertThat(classesOf(jar).stream().filter(ours::contains)).as(jar.toString()).isEmpty();
    }
  }

  @Test
  void theJobRunsWithNoMasterGiven() throws Exception {
    Call job = runExample("join samples/firms.csv");
    assertThat(job.status()).as(job.err()).isZero();
    assertThat(job.err()).doesNotContain("plain loops");
    assertThat(Call.table(folder.resolve("pairs")))
        .extracting(row -> String.join(" ", row))
        .containsExactly(
            "left_id right_id distance left right",
            "007 008 1 Acme, Ltd Acme Ltd",
            "034 035 2 Café Zoë Cafe Zoe");
  }

  @Test
  void pySparkCallsTheApi() throws Exception {
    Guide.Example python = Guide.examples("python").getFirst();
    Files.writeString(folder.resolve("firms.py"), python.code());
    Call script = runExample("firms.py");
    assertThat(script.status()).as(script.err() + script.out()).isZero();
    assertThat(script.out()).contains(python.output());
  }

  /** Runs the page's shell example that has {@code fragment}, after the one that sets variables. */
  private Call runExample(String fragment) throws Exception {
    Call found = bash("'" + PYTHON + "' -c 'import pyspark; print(pyspark.__path__[0])'");
    if (Boolean.getBoolean("sextant.full")) {
      assertThat(found.status()).as("this test needs PySpark: " + found.err()).isZero();
    }
    assumeTrue(found.status() == 0, "this test needs PySpark");
    Path home = SparkHome.of(folder.resolve("spark"), sparkJars());
    for (String part : List.of("bin", "python")) {
      Files.createSymbolicLink(home.resolve(part), Path.of(found.out().strip(), part));
    }
    for (String part : List.of("samples", "sextant-spark")) {
      Files.createSymbolicLink(folder.resolve(part), Guide.ROOT.resolve(part));
    }
    Files.writeString(
        Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"),
        """
        spark.driver.bindAddress 127.0.0.1
        spark.driver.host 127.0.0.1
        spark.ui.enabled false
        """);
    return bash(shellExample("JAR=") + shellExample(fragment));
  }

  private static String shellExample(String fragment) throws IOException {
    return Guide.examples("sh").stream()
        .map(Guide.Example::code)
        .filter(code -> code.contains(fragment))
        .findFirst()
        .orElseThrow();
  }

  private Call bash(String script) throws IOException, InterruptedException {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                folder.resolve("spark").toString(),
                "PATH",
                folder.resolve("spark/bin") + File.pathSeparator + System.getenv("PATH"),
                "PYSPARK_PYTHON",
                PYTHON,
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_SUBMIT_OPTS",
                "-XX:TieredStopAtLevel=1"));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
    return new Call(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  private static List<Path> sparkJars() throws IOException {
    String listed = Files.readString(Path.of("target/spark.classpath")).strip();
    return Stream.of(listed.split(File.pathSeparator, -1)).map(Path::of).toList();
  }

  private static Set<String> classesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return new HashSet<>(
          zip.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")).toList());
    }
  }
}
