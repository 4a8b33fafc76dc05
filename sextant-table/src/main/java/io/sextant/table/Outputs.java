package io.sextant.table;

import io.sextant.Index;
import io.sextant.io.Original;
import io.sextant.io.OutputFormat;
import io.sextant.io.internal.format.vector.IvecsWriter;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides where and in what format results may be written. */
public final class Outputs {
  private Outputs() {}

  /**
   * Returns the format that the settings or a file's extension ask for, or else TSV.
   *
   * @throws UsageException if the results of {@code operation} cannot have it
   */
  public static OutputFormat format(Operation operation, Spec spec, @Nullable Path file) {
    Optional<String> refusal = Optional.ofNullable(file).flatMap(OutputFormat::refusal);
    UsageException.check(refusal.isEmpty() || spec.has(Setting.OUTPUT_FORMAT), refusal.orElse(""));
    OutputFormat format =
        spec.get(Setting.OUTPUT_FORMAT)
            .or(() -> Optional.ofNullable(file).flatMap(OutputFormat::of))
            .orElse(OutputFormat.TSV);
    boolean pairs = operation == Operation.SEARCH || operation == Operation.JOIN;
    UsageException.check(
        format != OutputFormat.NPY || operation == Operation.EMBED,
        "npy is for the coordinates of embed; use tsv or csv");
    if (format == OutputFormat.IVECS) {
      UsageException.check(
          pairs, "ivecs is for the neighbours that search and join find with `k`; use tsv or csv");
      UsageException.check(
          spec.has(Setting.K) && !spec.is(Setting.TIES) && !spec.is(Setting.COUNT),
          "ivecs has k numbers in every row, so it needs `k`, and takes no `ties` or `count`");
      UsageException.check(
          spec.get(Setting.HOW).orElse(JoinKind.INNER) == JoinKind.INNER,
          "ivecs has a row for every left record, so it takes no `how`");
      UsageException.check(
          spec.get(Setting.K).orElseThrow() <= IvecsWriter.MAX_WIDTH,
          "ivecs takes a `k` of at most " + IvecsWriter.MAX_WIDTH);
    }
    return format;
  }

  /** Says which format a copy has. */
  public static String copyRule(Original original, Spec spec) {
    return (spec.has(Setting.HOW) ? "`how=anti` keeps the left file's" : "dedupe keeps the input's")
        + (" format, which is " + original.format());
  }

  /** Refuses a format or a file's extension that a copy of {@code original} would not have. */
  public static void checkCopy(Original original, Spec spec, @Nullable Path file) {
    String rule = copyRule(original, spec) + "; ";
    UsageException.check(
        spec.get(Setting.OUTPUT_FORMAT).stream()
            .allMatch(format -> format.name().equals(original.format().name())),
        rule + "leave out `output_format`");
    UsageException.check(
        file == null || original.suits(file), rule + "give " + file + " another extension");
  }

  /**
   * Refuses an output that would replace an input, or lie inside one or inside any saved index.
   *
   * @param role what messages call the output
   */
  public static void checkPath(String role, Path output, List<Path> inputs) throws IOException {
    Path place = canonical(output);
    for (Path folder = place.getParent(); folder != null; folder = folder.getParent()) {
      UsageException.check(!isIndex(folder), role + " would write inside the index " + folder);
    }
    for (Path input : inputs) {
      UsageException.check(!isSameFile(output, input), role + " would replace the input " + input);
      UsageException.check(
          !Files.isDirectory(input) || !place.startsWith(input.toRealPath()),
          role + " would write inside the input " + input);
    }
  }

  /** Sees through links. Devices and pipes are never replaced, so they count as different. */
  public static boolean isSameFile(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isRegularFile(one) && Files.isSameFile(one, other)
        : canonical(one).equals(canonical(other));
  }

  /** Returns the path without links, whether or not it exists. */
  public static Path canonical(Path path) throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }

  static boolean isIndex(Path path) {
    return Files.isDirectory(path) && Index.isSaved(path);
  }
}
