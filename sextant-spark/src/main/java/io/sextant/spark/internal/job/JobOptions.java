package io.sextant.spark.internal.job;

import io.sextant.cli.Request;
import io.sextant.cli.WrongCall;
import io.sextant.io.InputFormat;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.join.Tuning;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The options that the job adds to a command's, and which of those it refuses. */
final class JobOptions {
  /** An option that the command line gains is refused until it is listed here. */
  private static final Set<String> APPLYING =
      Set.of(
          """
          -k --radius --min-similarity --ties --count --rule --query --metric --matrix --field --plan
          --column --id --keep --same --different --ignore-case --as --input-format --encoding
          --delimiter --header --right-column --right-id --right-keep --right-same --right-different
          --right-field --right-format --output --output-format --quiet --partitions --strategy --help\
          """
              .split("\\s+"));

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "The tasks that join. Default: by the cores and the data's size.")
  @Nullable Integer partitions;

  @Option(
      names = "--strategy",
      paramLabel = "S",
      description = "One of auto, broadcast, pivots, keys, grid. Default: auto.")
  Strategy strategy = Strategy.AUTO;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final String command;
  private final CommandLine parser;
  private final ParseResult parsed;

  /** Parses a command's name and its arguments. */
  JobOptions(List<String> args) {
    command = args.getFirst();
    parser = Request.parserOf(command).addMixin("spark", this);
    parsed = Request.parse(parser, args.subList(1, args.size()));
  }

  /** Checks the options. */
  Request request() {
    for (OptionSpec option : parsed.matchedOptions()) {
      String name = option.longestName();
      WrongCall.check(applies(option), name + " does not apply on Spark: " + reasonAgainst(name));
    }
    WrongCall.check(partitions == null || partitions >= 1, "--partitions must be at least 1");
    WrongCall.check(!files().contains("-"), "executors cannot read standard input; name a file");
    WrongCall.check(
        !has("--output-format") || "parquet".equalsIgnoreCase(valueOf("--output-format")),
        "the Spark job writes only Parquet; leave out --output-format");
    boolean printsCount = command.equals("join") && has("--count");
    WrongCall.check(
        !printsCount || output() == null, "join --count prints one number; leave out -o");
    WrongCall.check(
        printsCount || (output() != null && !"-".equals(output())),
        "name a new folder for the Parquet results, with -o FOLDER");
    return new Request(parser.getCommandSpec());
  }

  private static boolean applies(OptionSpec option) {
    return List.of(option.names()).stream().anyMatch(APPLYING::contains);
  }

  private static String reasonAgainst(String option) {
    return switch (option) {
      case "--threads" -> "Spark gives out the cores, as by spark-submit --master 'local[4]'";
      case "--limit", "--query-limit" ->
          "the parts of the input are read side by side; cut the input first";
      case "--fragments" -> "one sequence's fragments would all fall to one task; cut them first";
      case "--stats", "--report" -> "no one machine sees the whole run; Spark's own pages show it";
      case "--raw" -> "Parquet cells are never guarded";
      case "--sheet", "--right-sheet", "--query-sheet" -> "the job reads no workbook";
      case "--count-column", "--min-points" -> "the only rule is components";
      default -> "each task plans its own index; see --strategy and --partitions";
    };
  }

  void printHelp(PrintStream out) {
    CommandSpec spec = parser.getCommandSpec();
    List.copyOf(spec.options()).stream().filter(option -> !applies(option)).forEach(spec::remove);
    String files =
        command.equals("join")
            ? "LEFT [RIGHT]"
            : command.equals("search") ? "DATA QUERIES" : "DATA --rule components";
    spec.usageMessage()
        .customSynopsis("spark-submit JAR " + command + " " + files + " -o FOLDER [OPTIONS]")
        .footer(
            "%nInputs are files or folders on any of Hadoop's file systems, but no saved index",
            "or standard input. Results go to a new folder, as Parquet.");
    parser.usage(out);
  }

  String command() {
    return command;
  }

  Tuning tuning() {
    return Tuning.DEFAULTS
        .withStrategy(strategy)
        .withPartitions(partitions == null ? 0 : partitions);
  }

  /** Returns the inputs as they were typed: a Java path would lose a slash of {@code hdfs://}. */
  List<String> files() {
    return parsed.matchedPositionals().stream()
        .map(p -> p.originalStringValues().getFirst())
        .toList();
  }

  @Nullable String output() {
    return has("--output") ? valueOf("--output") : null;
  }

  @Nullable InputFormat format(String option, @Nullable InputFormat otherwise) {
    return parsed.hasMatchedOption(option) ? parsed.matchedOption(option).getValue() : otherwise;
  }

  boolean has(String option) {
    return parsed.hasMatchedOption(option)
        && !Boolean.FALSE.equals(parsed.matchedOption(option).getValue());
  }

  private String valueOf(String option) {
    return parsed.matchedOption(option).originalStringValues().getFirst();
  }
}
