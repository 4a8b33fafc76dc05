package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script in a copy of the tree, with stand-ins for Maven and the JDK. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path root;

  @BeforeEach
  void makeTree() throws IOException {
    root = folder.resolve("my project");
    for (String module :
        List.of("sextant-core", "sextant-io", "sextant-table", "sextant-server", "sextant-cli")) {
      write(root.resolve(module + "/pom.xml"), "");
      write(root.resolve(module + "/src/main/A.java"), "");
    }
    write(root.resolve("pom.xml"), "");
    String lib = "sextant-cli/src/main/dist/lib/";
    for (String script : List.of("sextant", lib + "launch.sh", lib + "jvm.options")) {
      write(root.resolve(script), Files.readString(Run.ROOT.resolve(script)));
    }
    for (String version : List.of("17.0.2", "25.0.1")) {
      Path jdk = folder.resolve(version);
      write(
          jdk.resolve("release"), "JAVA_VERSION_DATE=\"2099\"\nJAVA_VERSION=\"" + version + "\"\n");
      write(jdk.resolve("bin/javac"), "");
      write(jdk.resolve("bin/java"), "#!/bin/sh\nprintf '%s\\n' " + version + " \"$@\"\nexit 7\n");
    }
    write(
        folder.resolve("bin/mvn"),
        """
        #!/bin/sh
        echo noise
        echo build >>builds
        sleep 0.2
        mkdir -p sextant-cli/target/lib
        touch sextant-cli/target/lib/sextant.jar
        [ ! -f broken ]
        """);
    Files.createSymbolicLink(folder.resolve("bin/java"), folder.resolve("25.0.1/bin/java"));
    Files.createSymbolicLink(folder.resolve("bin/sextant"), Path.of("../my project/sextant"));
  }

  @Test
  void itSkipsAnOldJdkAndPassesArgumentsAndStatusThrough() throws Exception {
    Run run = finish(start("two words", "*", ""));
    assertThat(run.out())
        .startsWith("25.0.1\n")
        .contains("/lib/jvm.options\n")
        .endsWith("sextant.jar\ntwo words\n*\n\n")
        .doesNotContain("noise");
    assertThat(run.status()).isEqualTo(7);
  }

  @Test
  void itBuildsOnceForTwoStartsAndAgainAfterAChange() throws Exception {
    Process first = start();
    Process second = start();
    assertThat(List.of(finish(first).status(), finish(second).status())).containsOnly(7);
    assertThat(finish(start()).err()).isEmpty();
    assertThat(root.resolve("builds")).hasContent("build");
    Files.setLastModifiedTime(
        root.resolve("sextant-io/src/main/A.java"),
        FileTime.fromMillis(System.currentTimeMillis() + 5000));
    finish(start());
    assertThat(root.resolve("builds")).hasContent("build\nbuild");
  }

  @Test
  void aFailedBuildNamesItsLogAndIsTriedAgain() throws Exception {
    write(root.resolve("broken"), "");
    finish(start()).assertFailed(1, "build.log");
    Files.delete(root.resolve("broken"));
    assertThat(finish(start()).status()).isEqualTo(7);
  }

  @Test
  void theLockOfADeadProcessIsTakenOver() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Path builds = Files.createDirectories(root.resolve("sextant-cli/target/launcher"));
    Files.createSymbolicLink(builds.resolve("lock"), Path.of(Long.toString(dead.pid())));
    assertThat(finish(start()).status()).isEqualTo(7);
  }

  private Process start(String... args) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(folder.resolve("bin/sextant").toString());
    builder.command().addAll(List.of(args));
    builder.environment().put("JAVA_HOME", folder.resolve("17.0.2").toString());
    builder
        .environment()
        .merge("PATH", folder.resolve("bin").toString(), (old, bin) -> bin + ":" + old);
    return builder.directory(folder.toFile()).start();
  }

  private static Run finish(Process process) throws IOException, InterruptedException {
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
    return new Run(
        process.exitValue(),
        new String(process.getInputStream().readAllBytes(), UTF_8),
        new String(process.getErrorStream().readAllBytes(), UTF_8));
  }

  private static void write(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
