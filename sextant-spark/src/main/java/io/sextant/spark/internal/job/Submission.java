package io.sextant.spark.internal.job;

import io.sextant.cli.plugin.UserCodeException;
import io.sextant.cli.plugin.UserMetric;
import io.sextant.cli.terminal.Failures;
import io.sextant.io.InputException;
import io.sextant.io.InputFormat;
import io.sextant.metric.MetricViolationException;
import io.sextant.run.Execution;
import io.sextant.spark.internal.result.Frames;
import io.sextant.spark.internal.table.BadTableException;
import io.sextant.spark.internal.table.DistributedTable;
import io.sextant.spark.internal.table.ParsedSides;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** One run of the job. */
public final class Submission {
  private static final String USAGE =
      """
      Usage: spark-submit JAR (join | search | cluster) INPUT... -o FOLDER [OPTIONS]
      Exact similarity joins, search and connected components, from Parquet or CSV to Parquet.
      Add --help after a command for its options.\
      """;

  private final JobOptions options;
  private final Request request;
  private final PrintStream out;

  /** Checks all that it can before Spark starts, which takes seconds. */
  private Submission(JobOptions options, Spec spec, PrintStream out, Consumer<String> user)
      throws InputException {
    this.options = options;
    this.out = out;
    options.check(spec);
    Environment environment =
        new Environment(Execution.defaults(), options.quiet ? _ -> {} : user, UserMetric::named);
    request = new Request(options.settings.operation(), spec, environment, null);
    request.requiredSearch();
  }

  /** Runs a command, in the session that is active or else in its own, and returns the status. */
  public static int run(List<String> args, PrintStream out, PrintStream err) {
    if (args.isEmpty() || List.of("-h", "--help", "help").contains(args.getFirst())) {
      (args.isEmpty() ? err : out).println(USAGE);
      return args.isEmpty() ? 2 : 0;
    }
    Consumer<String> user = message -> err.println("sextant: " + message);
    try {
      JobOptions options = new JobOptions(args.getFirst());
      user = message -> err.println("sextant: " + options.settings.reword(message));
      Spec spec = options.parse(args.subList(1, args.size()));
      if (options.help) {
        options.printHelp(out);
      } else {
        new Submission(options, spec, out, user).runInSession();
      }
      return 0;
    } catch (Exception | OutOfMemoryError e) { // Scala throws checked exceptions unannounced.
      Throwable fault = explained(e);
      if (!(fault instanceof BadTableException)) {
        return Failures.report(fault, user);
      }
      user.accept(String.valueOf(fault.getMessage()));
      return Failures.BAD_INPUT;
    }
  }

  /** Finds, among what Spark wraps around a task's failure, the words that a user needs. */
  private static Throwable explained(Throwable thrown) {
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (cause instanceof OutOfMemoryError) {
        return new BadTableException(
            "out of memory; raise --driver-memory or --executor-memory, or give more --partitions");
      } else if (cause instanceof UsageException
          || cause instanceof BadTableException
          || cause instanceof UserCodeException
          || cause instanceof MetricViolationException) {
        return cause;
      }
    }
    if (thrown instanceof SparkThrowable || thrown instanceof IllegalStateException) {
      Throwable root = ExceptionUtils.getRootCause(thrown);
      return new BadTableException(
          firstLine(thrown)
              + (root.equals(thrown) ? "" : System.lineSeparator() + firstLine(root)));
    }
    return thrown;
  }

  private static String firstLine(Throwable fault) {
    return String.valueOf(fault.getMessage()).lines().findFirst().orElse(fault.toString());
  }

  private void runInSession() throws IOException {
    if (SparkSession.getDefaultSession().isDefined()) {
      runIn(SparkSession.getDefaultSession().get());
      return;
    }
    SparkConf settings = new SparkConf().setIfMissing("spark.master", "local[*]");
    if (settings.get("spark.master").startsWith("local")) {
      settings.setIfMissing("spark.log.level", "OFF"); // It would bury the one line that matters.
    }
    try (SparkSession session =
        SparkSession.builder()
            .config(settings.setIfMissing("spark.app.name", "sextant"))
            .getOrCreate()) {
      runIn(session);
    }
  }

  private void runIn(SparkSession shared) throws IOException {
    SparkSession session = shared.newSession();
    // A kept column may be Size beside our size, and a folder may be code=007.
    session.conf().set("spark.sql.caseSensitive", true);
    session.conf().set("spark.sql.sources.partitionColumnTypeInference.enabled", false);
    // Otherwise Spark refuses a whole file for one column of pandas' times, even if it is not used.
    session.conf().set("spark.sql.legacy.parquet.nanosAsLong", true);
    String output = options.output;
    if (output == null) {
      ParsedSides<?> sides = read(session);
      out.println(Frames.count(sides, options.tuning(), () -> sides.left().labels(session)));
      return;
    }
    Destination destination =
        new Destination(output, options.files, session.sparkContext().hadoopConfiguration());
    boolean written = false;
    try {
      Results results = new Results(session, read(session), options.tuning());
      results.noteRepeatedIds();
      destination.write(
          request.operation() == Operation.CLUSTER
              ? results.clusters()
              : request.spec().is(Setting.COUNT)
                  ? results.counts()
                  : results.pairs(request.operation() == Operation.SEARCH));
      written = true;
    } finally {
      if (!written) {
        destination.discard();
      }
    }
  }

  private ParsedSides<?> read(SparkSession session) throws IOException {
    List<String> files = options.files;
    InputFormat format = request.spec().get(Setting.INPUT_FORMAT).orElse(null);
    DistributedTable first = Inputs.open(session, files.getFirst(), format);
    DistributedTable second =
        files.size() > 1
            ? Inputs.open(
                session, files.getLast(), request.spec().get(Setting.RIGHT_FORMAT).orElse(format))
            : null;
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    return new ParsedSides.SideReader(request, spark, true)
        .read(first, second, options.typedQueries());
  }
}
