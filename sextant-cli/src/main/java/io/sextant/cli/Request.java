package io.sextant.cli;

import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Tally;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A call of {@code join}, {@code search} or {@code cluster} that is parsed and checked here, and
 * carried out by sextant-spark. It is public for that module alone. Its methods refuse options with
 * {@link WrongCall}.
 */
public final class Request {
  private final Object command;
  private final Job job;
  private final MatchOptions match;
  private final RadiusOptions limits;
  private final PlanOptions plan;
  private final SecondFile second;
  private final Search search;
  private final List<String> typedQueries;
  private @Nullable Metric<?> ownMetric;
  private @Nullable DataType<?> ownType;

  /** Returns the parser of one of the three commands. */
  public static CommandLine parserOf(String command) {
    Object options =
        switch (command) {
          case "join" -> new JoinCommand();
          case "search" -> new SearchCommand();
          case "cluster" -> new ClusterCommand();
          default -> throw Misuse.noChoice("Spark", command, List.of("join", "search", "cluster"));
        };
    return new CommandLine(options);
  }

  /** Parses the arguments that follow the command's name. */
  public static ParseResult parse(CommandLine parser, List<String> args) {
    try {
      return Main.withHabits(parser).parseArgs(args.toArray(String[]::new));
    } catch (ParameterException e) {
      throw Misuse.of(e);
    }
  }

  /** Checks the options that were {@linkplain #parse parsed}. */
  public Request(CommandSpec parsed) {
    command = parsed.userObject();
    switch (command) {
      case JoinCommand join -> {
        job = join.job;
        match = join.match;
        limits = join.find;
        plan = join.plan;
        second = join.second;
        typedQueries = List.of();
        search = join.check();
      }
      case SearchCommand queries -> {
        job = queries.job;
        match = queries.query.match;
        limits = queries.find;
        plan = queries.plan;
        second = queries.query.second;
        typedQueries = queries.query.typed;
        queries.query.check(queries.dataFile, queries.queryFile, job);
        search = queries.find.search();
      }
      default -> {
        ClusterOptions cluster = ((ClusterCommand) command).options;
        job = cluster.job;
        match = cluster.match;
        limits = cluster;
        plan = cluster.plan;
        second = new SecondFile();
        typedQueries = List.of();
        search = cluster.check();
        WrongCall.check(
            cluster.rule == ClusterOptions.Rule.COMPONENTS,
            ("Spark cannot follow the rule " + cluster.rule + ", which takes records in turn;")
                + " use --rule components, or one machine");
      }
    }
    WrongCall.check(
        plan.plan == Plan.AUTO || plan.plan == Plan.SCAN,
        "on Spark each task plans for itself, so --plan takes only auto and scan; see --strategy");
  }

  /** Takes a metric that no option can name, for objects of {@code type}. */
  public void use(Metric<?> metric, DataType<?> type) {
    ownMetric = metric;
    ownType = type;
  }

  public Search search() {
    return search;
  }

  /** Returns the values of {@code --query}. */
  public List<String> typedQueries() {
    return typedQueries;
  }

  /** Says whether no promise of the metric may be relied on. */
  public boolean scans() {
    return plan.plan == Plan.SCAN;
  }

  /** Makes the metric, and returns the reader of the first table. Call it once. */
  public DataReader reader() {
    WrongCall.check(
        ownMetric == null || (job.metric.fields.isEmpty() && job.metric.matrixName == null),
        "a metric that is given as an object takes no --field or --matrix");
    DataReader reader = job.input.reader(job.metric);
    match.prepare(reader);
    if (ownMetric != null) {
      reader.expecting(List.of(Objects.requireNonNull(ownType)));
      reader.anyLength(ownMetric.facts().contains(Fact.ANY_LENGTH));
    }
    return reader;
  }

  /** Changes the first table's reader into the second's. */
  public void turnToSecond(DataReader reader) {
    second.prepare(reader, job.metric);
    if (!(command instanceof JoinCommand join)) {
      reader.keep();
    } else if (join.rightKeep.length > 0) {
      reader.keep(join.rightKeep);
    }
  }

  /** Returns a sample of the second table, once it is checked against one of the first. */
  public Dataset<?> checkSecond(Dataset<?> first, Reading reading, Consumer<String> notes)
      throws InputException {
    Dataset<?> sample = second.checked(reading, isSearch() ? "--query-" : "--right-");
    if (command instanceof JoinCommand join && sample.records() > 0) {
      join.checkLabels(first, sample, notes);
    }
    return sample;
  }

  /** Says whether the second table holds the queries, and so is the left side of the pairs. */
  public boolean isSearch() {
    return command instanceof SearchCommand;
  }

  /** Has any part of the metric that estimates from the data do so. */
  public void fit(DataType<?> type, Fitter fitter) {
    job.metric.fit(type, fitter);
  }

  /** Returns the metric. Until it is {@linkplain #fit fitted}, it serves only to check objects. */
  @SuppressWarnings("unchecked") // The type is checked.
  public <T> Metric<T> metricFor(DataType<T> type) {
    WrongCall.check(
        ownType == null || ownType.base() == type.base(),
        "the metric measures " + ownType + ", but the data holds " + type);
    return ownMetric == null ? job.metric.metricFor(type) : (Metric<T>) ownMetric;
  }

  /** Returns whether {@code metric} has a similarity, and refuses a threshold on one it lacks. */
  public boolean checkSimilarity(Metric<?> metric) {
    return limits.checkSimilarity(metric);
  }

  /** Returns the names of the columns of a join's or, if {@code ranked}, a search's results. */
  public static List<String> pairColumns(
      Dataset<?> left, Dataset<?> right, boolean ranked, boolean similarity) {
    return PairTable.columns(left, right, ranked, similarity).names();
  }

  /** Returns the names of the columns of {@code cluster}. */
  public static List<String> clusterColumns(Dataset<?> data, boolean similarity) {
    return ClusterTable.columns(data, similarity).names();
  }

  /** Says how many records have nothing to compare. */
  public static void noteEmpty(Tally read, Consumer<String> notes) {
    Job.noteNone(read.file(), read.objects() + read.empty() + read.keyless(), notes);
    Job.noteEmpty(read, MatchOptions.NO_MATCH, notes);
  }

  /** Tells of a fault in a line or two, and returns the exit status. */
  public static int report(Throwable fault, PrintStream err) {
    return Failures.report(fault, new Streams(System.in, err, err, false, false));
  }
}
