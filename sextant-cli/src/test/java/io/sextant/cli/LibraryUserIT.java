package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The library jars, as another project gets them. */
class LibraryUserIT {
  private static final String VERSION = System.getProperty("sextant.version");
  private static final String REPOSITORY = System.getProperty("sextant.testRepository");

  /** What the README's example leaves to its reader. The words are enough to use the kernels. */
  private static final String PROGRAM =
      """
      import io.sextant.*;
      import io.sextant.metric.*;
      import java.util.*;

      public class Example {
        record Shape(double size) {
          double distanceTo(Shape other) {
            return Math.abs(size - other.size);
          }
        }

        public static void main(String[] args) {
          List<String> dictionary = new ArrayList<>(List.of("believe", "receive", "relieve"));
          for (int i = 0; i < 5000; i++) {
            dictionary.add("word" + i);
          }
          List<Shape> myShapes = List.of(new Shape(1), new Shape(2), new Shape(4));
          Shape myShape = new Shape(1.75);
          EXAMPLE
          best.forEach(hit -> System.out.println(hit.item()));
          close.forEach(hit -> System.out.println(hit.distance()));
        }
      }
      """;

  @Test
  void aSeparateProjectRunsTheReadmesExample(@TempDir Path project) throws IOException {
    String readme = Files.readString(Run.ROOT.resolve("README.md"));
    String example = readme.split("```java", 2)[1].split("```", 2)[0];
    Files.copy(Path.of("src/test/library-user/pom.xml"), project.resolve("pom.xml"));
    Files.writeString(
        Files.createDirectories(project.resolve("src/main/java")).resolve("Example.java"),
        PROGRAM.replace("EXAMPLE", example));
    String mvn = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    ProcessBuilder maven =
        new ProcessBuilder(
            Path.of(System.getProperty("maven.home"), "bin", mvn).toString(),
            "-B",
            "-q",
            "-Dmaven.repo.local=" + REPOSITORY,
            "-Dplugins.url=" + Path.of(System.getProperty("sextant.mainRepository")).toUri(),
            "-Dsextant.version=" + VERSION,
            "-Dmdep.outputFile=classpath",
            "compiler:compile",
            "dependency:build-classpath");
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    maven.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    Run build = Programs.run(maven.directory(project.toFile()));
    assertThat(build.status()).as(build.out() + build.err()).isZero();

    String jars = Files.readString(project.resolve("classpath"));
    assertThat(jars).startsWith(Path.of(REPOSITORY).toString()).doesNotContain("junit", "picocli");
    String classes = project.resolve("target/classes") + File.pathSeparator + jars;
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Run plain = Programs.run(java, "-cp", classes, "Example");
    Run simd = Programs.run(java, "--add-modules=jdk.incubator.vector", "-cp", classes, "Example");
    assertThat(plain.out().lines()).containsExactly("relieve", "believe", "receive", "0.25");
    assertThat(simd.out()).isEqualTo(plain.out());
    assertThat(plain.err()).contains("runs on plain loops");
    assertThat(simd.err()).doesNotContain("runs on plain loops");
  }

  @ParameterizedTest
  @CsvSource({"sextant-core, io/sextant/Index", "sextant-io, io/sextant/io/DataReader"})
  void aLibraryHasSourcesAndTheJavadocOfItsPublicPackages(String module, String type)
      throws IOException {
    assertThat(entries(module, "sources")).contains(type + ".java");
    assertThat(entries(module, "javadoc"))
        .contains(type + ".html")
        .noneMatch(name -> name.contains("/internal/"));
  }

  private static List<String> entries(String module, String kind) throws IOException {
    Path jar = Run.ROOT.resolve(module + "/target/" + module + "-" + VERSION + "-" + kind + ".jar");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
