package io.sextant.bench.job;

import io.sextant.bench.harness.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A process that has ended.
 *
 * @param seconds the time from its start to its end, or infinity if it was stopped at its limit
 * @param text what it printed, or for Sextant what it wrote to {@code --stats}
 */
record ProcessRun(double seconds, String text) {
  static final double NO_LIMIT = Double.POSITIVE_INFINITY;

  /** Runs a command, and throws what it printed if it fails. */
  static ProcessRun of(List<String> command, double limit)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("sextant-bench", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    // Some machines pin OpenBLAS to an old kernel, which would slow the peers.
    builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
    try {
      long start = System.nanoTime();
      Process process = builder.start();
      if (!process.waitFor((long) (limit * 1e3), TimeUnit.MILLISECONDS)) {
        process.destroyForcibly().waitFor();
        return new ProcessRun(NO_LIMIT, "");
      }
      double seconds = Timed.secondsSince(start);
      String text = Files.readString(log).strip();
      if (process.exitValue() != 0) {
        throw new IOException(String.join(" ", command) + " failed: " + text);
      }
      return new ProcessRun(seconds, text);
    } finally {
      Files.delete(log);
    }
  }

  /** Runs one of Sextant's commands, with its result going to {@code output}. */
  static ProcessRun ofSextant(Path launcher, List<String> arguments, Path output, double limit)
      throws IOException, InterruptedException {
    Path stats = output.resolveSibling("stats.json");
    Files.deleteIfExists(output);
    List<String> files = List.of("-o", output.toString(), "--stats", stats.toString());
    List<String> command =
        Stream.of(List.of(launcher.toString()), arguments, files).flatMap(List::stream).toList();
    ProcessRun run = of(command, limit);
    return run.finished() ? new ProcessRun(run.seconds, Files.readString(stats)) : run;
  }

  static ProcessRun median(List<ProcessRun> runs) {
    return runs.stream()
        .sorted(Comparator.comparingDouble(ProcessRun::seconds))
        .skip(runs.size() / 2)
        .findFirst()
        .orElse(new ProcessRun(Double.NaN, ""));
  }

  boolean finished() {
    return Double.isFinite(seconds);
  }

  /** Returns a figure of {@code --stats}, or 0 if the command has no such figure. */
  double statistic(String name) {
    Matcher figure = Pattern.compile('"' + name + "\": ([0-9.]+)").matcher(text);
    return figure.find() ? Double.parseDouble(figure.group(1)) : 0;
  }
}
