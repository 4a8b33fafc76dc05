package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The archive that the build made, unpacked once for all tests, as a user would install it. */
final class Installation {
  static final String VERSION = System.getProperty("sextant.version");
  static final Path ARCHIVE = Path.of("target/sextant-" + VERSION + ".tar.gz").toAbsolutePath();

  private static final Path FOLDER = unpack();

  static final Path HOME = FOLDER.resolve("my programs/sextant-" + VERSION);
  static final Path CACHE = FOLDER.resolve("my cache");

  static {
    assertThat(shell(FOLDER, "sextant --version\n" + Installation.AWAIT_CACHE).err()).isEmpty();
  }

  private Installation() {}

  private static Path unpack() {
    try {
      Path folder = Files.createTempDirectory("sextant-installed");
      String remove = "chmod -R u+w \"$0\" && rm -rf \"$0\"";
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> Programs.run("sh", "-c", remove, folder)));
      String install =
          """
          cd "$0" && mkdir bin 'my programs' && tar -xzf "$1" -C 'my programs' && cd bin &&
            ln -s ../my*/*/bin/sextant second && ln -s second sextant && chmod -R a-w ../my*
          """;
      assertThat(Programs.run("sh", "-c", install, folder, ARCHIVE)).isEqualTo(new Run(0, "", ""));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prepares a program to run in {@code folder}, with a link to a link to sextant on its PATH. */
  static ProcessBuilder in(Path folder, Object... command) {
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    builder
        .environment()
        .merge(
            "PATH", FOLDER.resolve("bin").toString(), (old, bin) -> bin + File.pathSeparator + old);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("XDG_CACHE_HOME", CACHE.toString());
    builder.environment().put("TERM", "xterm");
    return builder.directory(folder.toFile());
  }

  /** A line of bash that waits for the ahead-of-time cache that a first run began. */
  static final String AWAIT_CACHE =
      "while compgen -G \"$XDG_CACHE_HOME/sextant/*/draft\" >/dev/null; do sleep 0.1; done\n";

  /** Runs lines of bash, and leaves out the JVM's notice about the vector module. */
  static Run shell(Path folder, String lines) {
    Run run = Programs.run(in(folder, "bash", "-e", "-o", "pipefail", "-c", lines));
    return new Run(
        run.status(), run.out(), run.err().replaceAll("WARNING: Using incubator.*\n", ""));
  }
}
