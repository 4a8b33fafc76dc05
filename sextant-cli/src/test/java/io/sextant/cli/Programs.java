package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Programs that we did not write. A test that needs one is skipped, unless it runs in the Maven
 * profile {@code full}, where an absent program fails it.
 */
final class Programs {
  private static final int TIMEOUT_SECONDS = 120;

  private Programs() {}

  /** Returns the first of these programs that is on the PATH. */
  static Path find(String... names) {
    assumeTrue(Boolean.getBoolean("sextant.full"), "other programs run only in the profile full");
    String[] folders = System.getenv("PATH").split(File.pathSeparator, -1);
    Optional<Path> found =
        Stream.of(names)
            .flatMap(name -> Stream.of(folders).map(folder -> Path.of(folder).resolve(name)))
            .filter(Files::isExecutable)
            .findFirst();
    return found.orElseThrow(() -> absent(String.join(" or ", names)));
  }

  /** Returns the interpreter that {@code $SEXTANT_PYTHON} names, or else python3. */
  static Path python() {
    return find(System.getenv().getOrDefault("SEXTANT_PYTHON", "python3"));
  }

  /** Runs Python source, which must succeed, and returns what it printed. */
  static String python(String script, Object... args) {
    Run run =
        run(
            Stream.concat(Stream.of(python(), "-X", "utf8", "-c", script), Stream.of(args))
                .toArray());
    if (run.err().contains("ModuleNotFoundError") || run.err().contains("ImportError")) {
      throw absent("a Python package: " + run.err());
    }
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  /** Runs a program with its arguments. */
  static Run run(Object... command) {
    return run(new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()));
  }

  /** Runs a process to its end on an empty standard input, and fails if it hangs. */
  static Run run(ProcessBuilder builder) {
    try {
      // Files, since a full pipe would stall the program, and its children may hold one open.
      Path out = Files.createTempFile("program", ".out");
      Path err = Files.createTempFile("program", ".err");
      try {
        Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
          fail(builder.command() + " did not end in " + TIMEOUT_SECONDS + " s");
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static RuntimeException absent(String what) {
    return new IllegalStateException("this test needs " + what);
  }
}
