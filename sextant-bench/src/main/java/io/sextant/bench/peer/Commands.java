package io.sextant.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Timed;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolSession.Pass;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Whole commands, timed from the start of the process to its end. */
public final class Commands {
  private Commands() {}

  /** A command that takes a goal and {@code files}, and prints what {@code sextant search} does. */
  public static <T> Tool<T> search(
      String name, Accuracy accuracy, List<String> start, Callable<List<Path>> files) {
    return new Tool<>(
        name,
        accuracy,
        task -> {
          List<String> command = new ArrayList<>(start);
          command.add(task.goal().option());
          files.call().forEach(file -> command.add(file.toString()));
          return queries -> run(command, queries);
        });
  }

  /** The least that a Java command with options can cost. */
  public static <T> Tool<T> helloWorld() {
    return new Tool<>(
        "picocli hello-world",
        Accuracy.NONE,
        task -> {
          String classPath = home(Hello.class) + File.pathSeparator + home(CommandLine.class);
          return queries ->
              run(List.of(BenchCommand.java(), "-cp", classPath, Hello.class.getName()), queries);
        });
  }

  private static Pass run(List<String> command, int queries)
      throws IOException, InterruptedException {
    Path errors = Files.createTempFile("sextant-bench", ".err");
    try {
      long start = System.nanoTime();
      Process process =
          new ProcessBuilder(command).redirectError(Redirect.to(errors.toFile())).start();
      byte[] output = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw new IOException(String.join(" ", command) + " failed: " + Files.readString(errors));
      }
      double seconds = Timed.secondsSince(start);
      return new Pass(seconds, Tsv.answers(new String(output, UTF_8).lines().skip(1), queries));
    } finally {
      Files.delete(errors);
    }
  }

  private static Path home(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
