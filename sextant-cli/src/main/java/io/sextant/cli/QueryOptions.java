package io.sextant.cli;

import io.sextant.io.Dataset;
import io.sextant.io.SavedIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a search's queries come from, and which records they may match. */
final class QueryOptions {
  @Option(
      names = "--query",
      paramLabel = "TEXT",
      description = "A query, in place of QUERIES: a text, or numbers like '1.5 2'. Repeatable.")
  List<String> typed = new ArrayList<>();

  @Option(names = "--query-limit", paramLabel = "N", description = "Use only N queries.")
  long limit = Long.MAX_VALUE;

  @Mixin MatchOptions match = new MatchOptions();
  @Mixin SecondFile second = new SecondFile();

  /** Checks the options, before any time goes into reading {@code data}. */
  void check(Path data, @Nullable Path file, Job job) {
    WrongCall.check(
        file != null || !typed.isEmpty(), "give a file of queries after DATA, or --query TEXT");
    WrongCall.check(file == null || typed.isEmpty(), "give QUERIES or --query, not both");
    second.check(data, file, job, match);
    WrongCall.check(
        file != null || !match.hasKeys(),
        "--same and --different need a file of queries that has those columns");
    WrongCall.check(limit >= 0, "--query-limit cannot be negative");
    for (String query : typed) {
      // The JVM decodes arguments by the locale, and leaves this mark where it fails.
      WrongCall.check(
          query.indexOf('\uFFFD') < 0,
          "--query holds bytes that the locale cannot decode; use a UTF-8 locale, or a file");
    }
  }

  Sides<?> read(Path dataFile, @Nullable Path file, Job job, PlanOptions plan) throws IOException {
    if (job.saved.servesAsItIs(dataFile, match, plan)) {
      match.prepare(job.reader);
      SavedIndex<?> index = job.saved.open(dataFile);
      return job.saved.against(readQueries(file, index.sample(), job), dataFile);
    }
    Dataset<?> data = readData(dataFile, job);
    return Sides.of(readQueries(file, data, job), data);
  }

  Dataset<?> readData(Path file, Job job) throws IOException {
    match.prepare(job.reader);
    return job.read(file, MatchOptions.NO_MATCH);
  }

  Dataset<?> readQueries(@Nullable Path file, Dataset<?> data, Job job) throws IOException {
    job.reader.keep().limit(limit);
    Dataset<?> queries =
        file == null
            ? job.reader.parseQueries("--query", typed, data)
            : second.read(file, data, job, "--query-");
    return job.noteEmpty(queries, MatchOptions.NO_MATCH);
  }
}
