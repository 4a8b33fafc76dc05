package io.sextant.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.cli.OneMachine;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.metric.DataType;
import io.sextant.spark.internal.job.Submission;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A finished run of the job, or of the command line. A word {@code @name} is a file of a folder.
 */
record Call(int status, String out, String err) {
  /** The job describes the objects by a table's schema, which does not show their length. */
  Call {
    err = err.replaceAll("(: comparing .*) as .*(, by )", "$1$2");
  }

  private interface Program {
    int run(List<String> args, PrintStream out, PrintStream err);
  }

  /** Runs the job in the session that is open. */
  static Call job(Path folder, String line) {
    return run(Submission::run, folder, line);
  }

  static Call oneMachine(Path folder, String line) {
    return run(OneMachine::run, folder, line);
  }

  private static Call run(Program program, Path folder, String line) {
    List<String> args =
        Stream.of(line.split(" +"))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        program.run(args, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    return new Call(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /**
   * Checks that the job gives the command line's notes, columns and rows, in order, and returns
   * those.
   */
  static List<List<String>> assertSameTable(Path folder, String line, String forSpark)
      throws IOException {
    Path results = Files.createTempDirectory(folder, "results");
    Call expected = oneMachine(folder, line + " -o " + results.resolve("one.parquet"));
    Call actual = job(folder, line + " -o " + results.resolve("spread") + " " + forSpark);
    assertThat(expected.status).as(expected.err).isZero();
    assertThat(actual).isEqualTo(expected);
    List<List<String>> table = table(results.resolve("one.parquet"));
    assertThat(table(results.resolve("spread"))).isEqualTo(table);
    return table;
  }

  /** Returns the names of a Parquet table's columns, and then its rows. */
  static List<List<String>> table(Path parquet) throws IOException {
    Dataset<String> read = new DataReader().columns("1").keep("1-").read(parquet, DataType.TEXT);
    List<List<String>> rows = new ArrayList<>(List.of(read.keptNames()));
    for (int record = 0; record < read.records(); record++) {
      rows.add(List.copyOf(read.kept(record)));
    }
    return rows;
  }

  void assertFailed(int expectedStatus, String... fragments) {
    assertThat(err).startsWith("sextant: ").contains(fragments).doesNotContain("Exception");
    assertThat(err.lines()).hasSizeBetween(1, 2);
    assertThat(status).isEqualTo(expectedStatus);
  }
}
