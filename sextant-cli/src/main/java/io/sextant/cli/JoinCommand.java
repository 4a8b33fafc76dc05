package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.Dataset;
import io.sextant.join.Join;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "join",
    description = "Find all close pairs, within one file or between two.",
    customSynopsis = "sextant join LEFT [RIGHT] (-r R | --min-similarity S | -k N) [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  sextant join firms.csv --column name --id id --same city --ignore-case -r 2",
      "  sextant join ours.csv theirs.csv --column name --right-column firm -k 1",
      "  sextant join hashes.hex -r 4 --count"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class JoinCommand implements Callable<Integer> {
  @ParentCommand Main main;

  @Parameters(
      index = "0",
      paramLabel = "LEFT",
      description = "The records, or a saved index; - is standard input.")
  Path leftFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RIGHT",
      description = "The records to pair them with. Default: the others in LEFT.")
  @Nullable Path rightFile;

  @Mixin FindOptions find = new FindOptions();
  @Mixin MatchOptions match = new MatchOptions();
  @Mixin Job job = new Job();
  @Mixin SecondFile second = new SecondFile();

  @Option(names = "--right-keep", paramLabel = "C", split = ",", description = "Its --keep.")
  String[] rightKeep = {};

  @Mixin PlanOptions plan = new PlanOptions();

  @Override
  public Integer call() throws IOException {
    job.saved.follow(leftFile, rightFile, match);
    Search search = check();
    GroundTruth.allow(job, find, leftFile, rightFile);
    WrongCall.check(
        !find.count || !job.output.format().isBinary(),
        "join --count writes one number, as text, so it cannot write " + job.output.format());
    return job.run(main.streams, () -> join(read(), search), leftFile, rightFile);
  }

  /** Checks the options, and returns what to find. */
  Search check() {
    second.check(leftFile, rightFile, job, match);
    WrongCall.check(
        rightFile != null || rightKeep.length == 0,
        "--right-keep needs a second file; --keep copies from both sides");
    WrongCall.check(
        rightKeep.length == 0 || !job.saved.has(rightFile),
        "a saved index shows the columns that it was built to keep; leave out --right-keep");
    return find.search();
  }

  private Sides<?> read() throws IOException {
    match.prepare(job.reader);
    boolean asSaved = job.saved.servesAsItIs(rightFile == null ? leftFile : rightFile, match, plan);
    if (asSaved && rightFile == null) {
      return Sides.of(job.saved.open(leftFile));
    }
    Dataset<?> left = job.read(leftFile, MatchOptions.NO_MATCH);
    if (rightFile == null) {
      return Sides.of(left);
    }
    WrongCall.check(
        left.type() != DataType.DISTANCES,
        "a distance matrix is joined with itself; for new rows, use 'sextant search'");
    if (asSaved) {
      return job.saved.against(left, rightFile);
    }
    if (rightKeep.length > 0) {
      job.reader.keep(rightKeep);
    }
    Dataset<?> right = second.read(rightFile, left, job, "--right-");
    if (right.records() > 0 && !job.saved.has(rightFile)) {
      checkLabels(left, right, job::note);
    }
    return Sides.of(left, job.noteEmpty(right, MatchOptions.NO_MATCH));
  }

  /** The right file may lack the left's id and kept columns, but never unnoticed. */
  void checkLabels(Dataset<?> left, Dataset<?> right, Consumer<String> notes) {
    if (right.keptNames().size() < rightKeep.length) {
      throw new BadInput(
          right.name(), "it lacks a column of --right-keep " + String.join(",", rightKeep));
    }
    if (rightKeep.length == 0 && right.keptNames().size() < left.keptNames().size()) {
      notes.accept(right.name() + ": it lacks a column of --keep; --right-keep names its own");
    }
    if (job.input.id != null && !right.hasIds()) {
      notes.accept(
          right.name()
              + ": it lacks the --id column, so its ids are numbers from 0; --right-id names its own");
    }
  }

  private <T> void join(Sides<T> sides, Search search) throws IOException {
    job.stats.lap("read_seconds");
    Metric<T> measure = job.metric.metricFor(sides.data());
    Pairs table = PairTable.ofJoin(job, sides, find, measure);
    IndexBuilder<T> builder = plan.applyTo(job.builder(measure));
    JoinStatistics run;
    if (find.count) {
      run = sides.join(builder, search, match, Join::countWithStatistics);
      job.stats.lap("search_seconds");
      job.out.results().write((run.pairs() + "\n").getBytes(UTF_8));
      job.stats.lap("write_seconds");
    } else {
      run = sides.join(builder, search, match, join -> join.forEachIds(table));
      table.finish();
    }
    job.stats.putJoin(sides, run);
  }
}
