package io.sextant.cli;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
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

  Dataset<?> readData(Path file, Job job) throws InputException {
    match.prepare(job.reader);
    return job.read(file, MatchOptions.NO_MATCH);
  }

  Sides<?> readQueries(@Nullable Path file, Dataset<?> data, Job job) throws InputException {
    job.reader.keep().limit(limit);
    Dataset<?> queries =
        file == null
            ? job.reader.parseQueries("--query", typed, data)
            : second.read(file, data, job, "--query-");
    return Sides.of(job.noteEmpty(queries, MatchOptions.NO_MATCH), data);
  }
}
