package io.sextant.cli;

import io.sextant.cli.Output.Kind;
import io.sextant.io.OutputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where results go, and in what form. */
final class OutputOptions {
  static final String STATS = "Write the times and distance calls to FILE as JSON.";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to FILE, whole or not at all. Default: standard output.")
  @Nullable Path file;

  @Option(
      names = "--output-format",
      paramLabel = "F",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by FILE's extension, else tsv.")
  @Nullable OutputFormat format;

  @Option(
      names = "--raw",
      description = "Put no apostrophe before CSV text that a spreadsheet would run as a formula.")
  boolean raw;

  @Option(names = "--stats", paramLabel = "FILE", description = STATS)
  @Nullable Path stats;

  private final Map<Kind, Path> files = new LinkedHashMap<>();
  private List<OutputFormat> allowed = List.of();

  /** Adds a file that only some commands write, if its option was given. */
  OutputOptions also(Kind kind, @Nullable Path path) {
    if (path != null) {
      WrongCall.check(
          !InputOptions.isStandard(path), kind.option + " takes a file; /dev/stderr is the screen");
      files.put(kind, path);
    }
    return this;
  }

  /** Says that the results can be written in these formats, which hold numbers alone. */
  OutputOptions allowing(OutputFormat... formats) {
    allowed = List.of(formats);
    return this;
  }

  /** Returns the format of the results. */
  OutputFormat format() {
    if (format != null) {
      return format;
    }
    return file == null ? OutputFormat.TSV : OutputFormat.of(file).orElse(OutputFormat.TSV);
  }

  /** Opens the outputs. Doing so before the work finds a bad path while that is still cheap. */
  Output open(List<Path> inputs, Streams streams, ProgressLine progress) throws IOException {
    Path results = file == null || InputOptions.isStandard(file) ? null : file;
    also(Kind.RESULTS, results).also(Kind.STATS, stats);
    for (Kind kind : files.keySet()) {
      checkApart(kind, inputs);
    }
    OutputFormat used = format();
    WrongCall.check(
        used != OutputFormat.NPY || allowed.contains(used),
        "npy is for the coordinates of embed; use tsv or csv");
    WrongCall.check(
        used != OutputFormat.IVECS || allowed.contains(used),
        "ivecs is for the neighbours that search and join find with -k; use tsv or csv");
    WrongCall.check(
        !used.isBinary() || results != null || !streams.outIsTerminal(),
        used + " is not for a terminal; name a file with --output");
    return new Output(
        progress.yieldingTo(streams.out(), streams.outIsTerminal()), files, used, raw);
  }

  private void checkApart(Kind kind, List<Path> inputs) throws IOException {
    Path path = Objects.requireNonNull(files.get(kind));
    checkOutsideIndexes(kind.option, path);
    for (Path input : inputs) {
      Path read = InputOptions.isStandard(input) ? Path.of("/dev/stdin") : input;
      WrongCall.check(!isSame(path, read), kind.option + " would replace the input " + path);
      WrongCall.check(
          !Files.isDirectory(read) || !read.toRealPath().equals(folderOf(path)),
          kind.option + " would write inside the input " + input);
    }
    for (Kind other : files.keySet()) {
      WrongCall.check(
          other == kind || !isSame(path, files.get(other)),
          kind.option + " and " + other.option + " need different files");
    }
  }

  /** An index owns its folder, whether or not this command reads it. */
  static void checkOutsideIndexes(String option, Path output) throws IOException {
    for (Path folder = folderOf(output); folder != null; folder = folder.getParent()) {
      WrongCall.check(
          !SavedInputs.isIndex(folder), option + " would write inside the index " + folder);
    }
  }

  private static @Nullable Path folderOf(Path file) throws IOException {
    return file.toFile().getCanonicalFile().toPath().getParent();
  }

  /** Sees through links. Devices and pipes are never replaced, so they may be named twice. */
  private static boolean isSame(@Nullable Path one, @Nullable Path other) throws IOException {
    if (one == null || other == null) {
      return false;
    }
    return (Files.exists(one) && Files.exists(other))
        ? (Files.isRegularFile(one) && Files.isSameFile(one, other))
        : one.toFile().getCanonicalFile().equals(other.toFile().getCanonicalFile());
  }
}
