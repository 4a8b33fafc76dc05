package io.sextant.spark.internal.job;

import io.sextant.Plan;
import io.sextant.cli.option.ParseErrors;
import io.sextant.cli.option.QueryOption;
import io.sextant.cli.option.SettingOptions;
import io.sextant.io.OutputFormat;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.table.spec.ClusterRule;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job's options: those of the command line that apply on Spark, and two of its own. */
final class JobOptions {
  /** A setting that the table layer gains is refused until it is listed here. */
  private static final Set<String> APPLYING =
      Set.of(
          """
          k radius min_similarity ties count rule prefer metric matrix field plan column id keep same
          different clean ignore_case where right_where
          as missing input_format encoding delimiter header right_column
          right_id right_keep right_same right_different right_field right_format right_encoding
          right_delimiter right_header output_format how no_text if_missing both_strands iupac\
          """
              .split("\\s+"));

  /** They stay text, since a Java path would lose a slash of {@code hdfs://}. */
  @Parameters(
      arity = "1..2",
      paramLabel = "INPUT",
      description = "A file or a folder on any of Hadoop's file systems, but no saved index.")
  List<String> files = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "A new folder for the results, as Parquet.")
  @Nullable String output;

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
      names = {"--stats", "--report"},
      hidden = true)
  @Nullable String summaryFile;

  @Option(names = "--quiet", description = "Print no notes, only errors.")
  boolean quiet;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  final SettingOptions settings;
  private final QueryOption query = new QueryOption();
  private final CommandLine parser = new CommandLine(this);

  /** Prepares to parse the options of a command. */
  JobOptions(String command) {
    List<String> commands = List.of("join", "search", "cluster");
    UsageException.check(
        commands.contains(command),
        "Spark does not take '" + command + "'; choose one of " + String.join(", ", commands));
    settings = new SettingOptions(Operation.valueOf(command.toUpperCase(Locale.ROOT)));
    if (command.equals("search")) {
      parser.addMixin("query", query);
    }
    CommandSpec model = parser.getCommandSpec().name("spark-submit JAR " + command);
    settings.addTo(model, setting -> APPLYING.contains(setting.name()));
    String inputs =
        command.equals("join")
            ? "LEFT [RIGHT]"
            : command.equals("search") ? "DATA QUERIES" : "DATA --rule components";
    model.usageMessage().customSynopsis(model.name() + " " + inputs + " -o FOLDER [OPTIONS]");
    SettingOptions.configure(parser);
  }

  /** Parses the arguments that follow the command's name, and returns the settings. */
  Spec parse(List<String> args) {
    try {
      return settings.read(parser.parseArgs(args.toArray(String[]::new)));
    } catch (CommandLine.ParameterException e) {
      throw ParseErrors.of(e);
    }
  }

  /** Refuses what the job cannot do. */
  void check(Spec spec) {
    Operation operation = settings.operation();
    for (Setting<?> setting : spec.settings()) {
      UsageException.check(
          APPLYING.contains(setting.name()),
          setting + " does not apply on Spark: " + reasonAgainst(setting.name()));
    }
    UsageException.check(
        summaryFile == null,
        "--stats and --report do not apply on Spark: no one machine sees the whole run; Spark's own pages show it");
    UsageException.check(partitions == null || partitions >= 1, "--partitions must be at least 1");
    UsageException.check(!files.contains("-"), "executors cannot read standard input; name a file");
    UsageException.check(
        files.size() == 1 || operation != Operation.CLUSTER, "cluster takes one input");
    UsageException.check(
        spec.get(Setting.OUTPUT_FORMAT).orElse(OutputFormat.PARQUET) == OutputFormat.PARQUET,
        "the Spark job writes only Parquet; leave out --output-format");
    Plan plan = spec.get(Setting.PLAN).orElse(Plan.AUTO);
    UsageException.check(
        plan == Plan.AUTO || plan == Plan.SCAN,
        "on Spark each task plans for itself, so --plan takes only auto and scan; see --strategy");
    ClusterRule rule = spec.get(Setting.RULE).orElse(ClusterRule.LEADER);
    UsageException.check(
        operation != Operation.CLUSTER || rule == ClusterRule.COMPONENTS,
        "Spark cannot follow the rule "
            + rule
            + ", which takes records in turn; use --rule components, or one machine");
    boolean printsCount = operation == Operation.JOIN && spec.is(Setting.COUNT);
    UsageException.check(
        !printsCount || output == null, "join --count prints one number; leave out -o");
    UsageException.check(
        printsCount || (output != null && !output.equals("-")),
        "name a new folder for the Parquet results, with -o FOLDER");
    typedQueries();
  }

  List<String> typedQueries() {
    return query.values(files.size() > 1, settings.operation() == Operation.SEARCH);
  }

  private static String reasonAgainst(String setting) {
    return switch (setting) {
      case "threads" -> "Spark gives out the cores, as by spark-submit --master 'local[4]'";
      case "limit", "query_limit" ->
          "the parts of the input are read side by side; cut the input first";
      case "fragments" -> "one sequence's fragments would all fall to one task; cut them first";
      case "one_to_one" ->
          "each pair depends on all nearer ones, so one task would need every row; use one machine";
      case "raw" -> "Parquet cells are never guarded";
      case "sheet", "right_sheet" -> "the job reads no workbook";
      case "count_column", "min_points" -> "the only rule is components";
      default -> "each task plans its own index; see --strategy and --partitions";
    };
  }

  void printHelp(PrintStream out) {
    parser.usage(out);
  }

  Tuning tuning() {
    return Tuning.DEFAULTS
        .withStrategy(strategy)
        .withPartitions(partitions == null ? 0 : partitions);
  }
}
