package io.sextant.cli;

import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Feed;
import io.sextant.io.IndexFolder;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.Spelling;
import io.sextant.metric.Metric;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    description = "Save an index of a file's records.",
    customSynopsis = "sextant index build DATA --output DIR [-r R | --min-similarity S] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nThe index answers any search. With -r or --min-similarity it also keeps a key table for"
          + " that limit, where one pays. --keep the columns that --same or --different will use.",
      "%nExamples:",
      "  sextant index build firms.csv --column name --id id --keep city -o firms.index",
      "  sextant index build words.txt -r 2 -o words.index"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter and option.
final class IndexBuildCommand extends IndexJob {
  @Parameters(index = "0", paramLabel = "DATA", description = "The records; - is standard input.")
  Path dataFile;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The index's folder, which must be new or empty.")
  Path folder;

  @Option(names = "--ignore-case", description = "Fold the case of compared text, and of keys.")
  boolean ignoreCase;

  @Mixin RadiusOptions expected = new RadiusOptions();
  @Mixin InputOptions input = job.input;
  @Mixin PlanOptions plan = new PlanOptions();

  @Override
  public Integer call() throws IOException {
    Search search = expected.search(null);
    WrongCall.check(!InputOptions.isStandard(folder), "--output takes a folder for the index");
    OutputOptions.checkOutsideIndexes("--output", folder);
    WrongCall.check(
        job.output.stats == null || !canonical(job.output.stats).startsWith(canonical(folder)),
        "--stats would write inside the index " + folder);
    return job.run(streams(), () -> build(search), dataFile);
  }

  private static Path canonical(Path path) throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }

  private void build(Search search) throws IOException {
    Source source = source(dataFile);
    DataReader reader = job.reader.ignoreCase(ignoreCase);
    boolean fits = metric.needsAllData();
    try (Feed feed = fits ? Feed.whole(source, reader) : Feed.of(source, reader)) {
      if (fits && feed.batch().size() == 0) {
        throw new BadInput(feed.batch().name(), "it has no records to fit the metric to");
      }
      build(feed, feed.batch(), search);
    }
  }

  private <T> void build(Feed feed, Dataset<T> first, Search search) throws IOException {
    Metric<T> measure = metric.metricFor(first);
    expected.checkSimilarity(measure);
    IndexBuilder<T> builder = plan.applyTo(job.builder(measure)).expectedSearch(search);
    Spelling spelling = metric.spelling(first.type());
    boolean isNew = Files.notExists(folder);
    job.interruption.lastly(() -> removeStart(isNew));
    IndexFolder.Change built =
        WrongCall.ifRefused(() -> {
          try {
            return IndexFolder.build(folder, feed, first.type(), builder, spelling);
          } catch (InputException e) {
            removeStart(isNew);
            throw new UncheckedIOException(e);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    report("indexed", built, folder);
  }

  /** A build that was given up has removed its data, and left two empty files as markers. */
  private void removeStart(boolean folderIsNew) {
    File[] left = folder.toFile().listFiles();
    if (folderIsNew && left != null && Stream.of(left).allMatch(file -> file.length() == 0)) {
      Stream.of(left).forEach(File::delete);
      folder.toFile().delete();
    }
  }
}
