package io.sextant.cli;

import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.InputFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the second file, a join's RIGHT or a search's QUERIES, differs from the first. */
final class SecondFile {
  @Option(
      names = {"--right-column", "--query-column"},
      paramLabel = "C",
      split = ",",
      description = "The second file's --column, if it differs.")
  String[] columns = {};

  @Option(
      names = {"--right-id", "--query-id"},
      paramLabel = "C",
      description = "Its --id.")
  @Nullable String id;

  @Option(
      names = {"--right-same", "--query-same"},
      paramLabel = "C",
      split = ",",
      description = "Its --same, in the same order.")
  String[] same = {};

  @Option(
      names = {"--right-different", "--query-different"},
      paramLabel = "C",
      split = ",",
      description = "Its --different, in the same order.")
  String[] different = {};

  @Option(
      names = {"--right-field", "--query-field"},
      paramLabel = "C",
      description = "Its columns for a --field. Give one for each, in the same order.")
  List<String> fields = new ArrayList<>();

  @Option(
      names = {"--right-format", "--query-format"},
      paramLabel = "F",
      description = "Its --input-format.")
  @Nullable InputFormat format;

  @Option(
      names = {"--right-sheet", "--query-sheet"},
      paramLabel = "S",
      description = "Its --sheet.")
  @Nullable String sheet;

  /** Checks the options, before any time goes into reading the first file. */
  void check(Path first, @Nullable Path second, Job job, MatchOptions match) {
    WrongCall.check(
        second == null || !InputOptions.isStandard(second) || !InputOptions.isStandard(first),
        "only one of the two files can be standard input");
    boolean given =
        columns.length + same.length + different.length + fields.size() > 0
            || id != null
            || format != null
            || sheet != null;
    WrongCall.check(
        second != null || !given, "an option describes a second file, but none is named");
    WrongCall.check(
        !job.saved.has(second)
            || (columns.length + fields.size() == 0 && id == null && format == null),
        second + " is a saved index, so no option chooses its columns, ids or format");
    checkPaired("same", same.length, match.same.length);
    checkPaired("different", different.length, match.different.length);
    checkPaired("field", fields.size(), job.metric.fields.size());
    WrongCall.check(
        columns.length == 0 || job.metric.fields.isEmpty(),
        "with --field, name the second file's columns with --right-field");
  }

  private static void checkPaired(String option, int second, int first) {
    WrongCall.check(
        second == 0 || second == first,
        "give one --right-"
            + option
            + " for each --"
            + option
            + ", not "
            + second
            + " for "
            + first);
  }

  /**
   * Reads the file, to be compared with {@code first}.
   *
   * @param prefix starts the names of these options, in a message
   */
  Dataset<?> read(Path file, Dataset<?> first, Job job, String prefix) throws IOException {
    prepare(job.reader, job.metric);
    if (job.saved.has(file)) {
      return job.saved.open(file).load(job.reader);
    }
    return checked(() -> job.reader.readQueries(job.source(file), first), prefix);
  }

  /** Returns what {@code reading} reads of the file, and names these options in any refusal. */
  Dataset<?> checked(Reading reading, String prefix) throws InputException {
    Dataset<?> second;
    try {
      second = reading.read();
    } catch (InputException e) {
      String option = e.unmatchedSetting().map(Flags::reword).orElse(null);
      if (option != null) {
        throw new BadInput(
            e.getMessage()
                + System.lineSeparator()
                + ("Name this file's own "
                    + (option.equals("--sheet") ? "sheet" : "column")
                    + " with "
                    + option.replace("--", prefix)
                    + "."));
      }
      throw e;
    }
    if (id != null && second.records() > 0 && !second.hasIds()) {
      throw new BadInput(second.name(), "it has no column '" + id + "' for " + prefix + "id");
    }
    return second;
  }

  void prepare(DataReader reader, MetricOptions metric) {
    if (columns.length > 0) {
      reader.columns(columns);
    }
    if (id != null) {
      reader.id(id);
    }
    if (same.length > 0) {
      reader.same(same);
    }
    if (different.length > 0) {
      reader.different(different);
    }
    if (format != null) {
      reader.format(format);
    }
    if (sheet != null) {
      reader.sheet(sheet);
    }
    if (!fields.isEmpty()) {
      List<Field> renamed = new ArrayList<>();
      for (Field field : metric.summedFields()) {
        renamed.add(new Field(FieldSum.columns(fields.get(renamed.size())), field.type()));
      }
      reader.fields(renamed);
    }
  }
}
