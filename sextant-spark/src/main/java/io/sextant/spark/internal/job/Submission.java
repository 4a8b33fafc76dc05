package io.sextant.spark.internal.job;

import io.sextant.cli.BadInput;
import io.sextant.cli.Request;
import io.sextant.cli.UserCodeException;
import io.sextant.cli.WrongCall;
import io.sextant.io.DataReader;
import io.sextant.io.InputFormat;
import io.sextant.metric.MetricViolationException;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.table.Sides;
import io.sextant.spark.internal.table.Table;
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
  private final DataReader reader;
  private final PrintStream out;
  private final Consumer<String> notes;

  /** Checks all that it can before Spark starts, which takes seconds. */
  private Submission(JobOptions options, PrintStream out, PrintStream err) {
    this.options = options;
    this.out = out;
    request = options.request();
    reader = request.reader();
    notes = options.has("--quiet") ? _ -> {} : note -> err.println("sextant: " + note);
  }

  /** Runs a command, in the session that is active or else in its own, and returns the status. */
  public static int run(List<String> args, PrintStream out, PrintStream err) {
    if (args.isEmpty() || List.of("-h", "--help", "help").contains(args.getFirst())) {
      (args.isEmpty() ? err : out).println(USAGE);
      return args.isEmpty() ? 2 : 0;
    }
    try {
      JobOptions options = new JobOptions(args);
      if (options.help) {
        options.printHelp(out);
      } else {
        new Submission(options, out, err).runInSession();
      }
      return 0;
    } catch (Exception | OutOfMemoryError e) { // Scala throws checked exceptions unannounced.
      return Request.report(explained(e), err);
    }
  }

  /** Finds, among what Spark wraps around a task's failure, the words that a user needs. */
  private static Throwable explained(Throwable thrown) {
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (cause instanceof OutOfMemoryError) {
        return new BadInput(
            "out of memory; raise --driver-memory or --executor-memory, or give more --partitions");
      } else if (cause instanceof WrongCall
          || cause instanceof BadInput
          || cause instanceof UserCodeException
          || cause instanceof MetricViolationException) {
        return cause;
      }
    }
    if (thrown instanceof SparkThrowable || thrown instanceof IllegalStateException) {
      Throwable root = ExceptionUtils.getRootCause(thrown);
      return new BadInput(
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
    String output = options.output();
    if (output == null) {
      long pairs = read(session).join(options.tuning(), SpreadJoin::count);
      out.println(pairs);
      return;
    }
    Destination destination =
        new Destination(output, options.files(), session.sparkContext().hadoopConfiguration());
    boolean written = false;
    try {
      Results results = new Results(session, read(session), options.tuning());
      destination.write(
          options.command().equals("cluster")
              ? results.clusters()
              : options.has("--count") ? results.counts() : results.pairs(request.isSearch()));
      written = true;
    } finally {
      if (!written) {
        destination.discard();
      }
    }
  }

  private Sides<?> read(SparkSession session) throws IOException {
    List<String> files = options.files();
    InputFormat format = options.format("--input-format", null);
    Table first = Inputs.open(session, files.getFirst(), format);
    Table second =
        files.size() > 1
            ? Inputs.open(session, files.getLast(), options.format("--right-format", format))
            : null;
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    return new Sides.Reader(request, spark, true, notes).read(reader, first, second);
  }
}
