package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.Output.Kind;
import io.sextant.io.Dataset;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.quality.Profile;
import io.sextant.quality.Profiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "profile",
    description = "Show how far apart the records lie, to help choose a radius.",
    customSynopsis = "sextant profile DATA [-r R | --min-similarity S] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nA radius or similarity that you give is added to those that are tried.",
      "--output and --output-format give the table of radii alone, for programs.",
      "%nExamples:",
      "  sextant profile firms.csv --column name --id id --ignore-case",
      "  sextant profile molecules.fps --min-similarity 0.7 --report molecules.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent, the spec and the required parameter.
final class ProfileCommand implements Callable<Integer> {
  /** The options that say nothing of the join. */
  private static final Set<String> OWN_OPTIONS =
      Set.of(
          "--sample",
          "--radius",
          "--min-similarity",
          "--report",
          "--output",
          "--output-format",
          "--raw",
          "--stats",
          "--seed",
          "--quiet");

  @ParentCommand Main main;
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The records to search for among all. Default: 2000, or fewer if that is slow.")
  @Nullable Integer sample;

  @Mixin RadiusOptions own = new RadiusOptions();

  @Option(names = "--ignore-case", description = "Fold the case of compared text.")
  boolean ignoreCase;

  @Mixin Job job = new Job();
  @Mixin ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    WrongCall.check(sample == null || sample >= 2, "--sample must be at least 2");
    var _ = own.search(null); // Checks the radius before any data is read.
    MatchOptions match = new MatchOptions();
    match.ignoreCase = ignoreCase;
    job.saved.follow(dataFile, null, match);
    job.output.also(Kind.REPORT, report.file);
    return job.run(
        main.streams,
        () -> {
          match.prepare(job.reader);
          write(profile(job.read(dataFile, MatchOptions.NO_MATCH)));
        },
        dataFile);
  }

  private <T> ProfileView profile(Dataset<T> data) throws IOException {
    job.stats.lap("read_seconds");
    Metric<T> metric = job.metric.metricFor(data);
    boolean hasSimilarity = own.checkSimilarity(metric);
    Profiler<T> profiler =
        Profiler.of(data.objects(), metric).seed(job.run.seed).using(job.execution);
    if (sample != null) {
      profiler.sample(sample);
    }
    ownRadius().ifPresent(radius -> WrongCall.ifRefused(() -> profiler.including(radius)));
    Profile profile;
    try {
      profile = profiler.run();
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    }
    job.stats.lap("search_seconds");
    putFigures(profile);
    boolean promises = metric.facts().contains(Fact.TRIANGLE_INEQUALITY);
    List<String> join = joinOptions(profile, promises && !profile.breaches().isEmpty());
    String metricName = MetricOptions.inWords(job.metric.spelling(data.type()));
    return new ProfileView(profile, data, metricName, hasSimilarity, promises, dataFile, join);
  }

  private OptionalDouble ownRadius() {
    if (own.minSimilarity != null) {
      return OptionalDouble.of(Similarity.radius(own.minSimilarity));
    }
    return own.radius == null ? OptionalDouble.empty() : OptionalDouble.of(own.radius);
  }

  /** The user's own limit comes before the suggested one. With neither, R stands for one. */
  private List<String> joinOptions(Profile profile, boolean needsScan) {
    List<String> words = new ArrayList<>(ShellLine.givenOptions(spec, OWN_OPTIONS));
    words.addAll(needsScan ? List.of("--plan", "scan") : List.of());
    OptionalDouble suggested = profile.suggestion().radius();
    if (own.minSimilarity != null) {
      words.addAll(List.of("--min-similarity", Screen.exact(own.minSimilarity)));
    } else if (own.radius != null) {
      words.addAll(List.of("-r", Screen.exact(own.radius)));
    } else {
      words.addAll(
          List.of("-r", suggested.isPresent() ? Screen.exact(suggested.getAsDouble()) : "R"));
    }
    return words;
  }

  private void putFigures(Profile profile) {
    JoinStatistics work = profile.work();
    Stats stats = job.stats;
    stats.moveToBuild(work.buildTime());
    stats.put("objects", profile.objects());
    stats.put("queries", profile.nearest().count());
    stats.put("hits", work.pairs());
    stats.putWork(work.plan(), work.bytes(), work.buildDistanceCalls(), work.searchDistanceCalls());
    stats.put("duplicate_share", profile.duplicates());
    profile.dimension().ifPresent(value -> stats.put("dimension", value));
    profile.localDimension().ifPresent(value -> stats.put("local_dimension", value));
    profile.suggestion().radius().ifPresent(value -> stats.put("suggested_radius", value));
    stats.put("broken_rules", profile.breaches().size());
  }

  private void write(ProfileView view) throws IOException {
    if (job.out.wants(Kind.REPORT)) {
      job.out.commit(ProfileReport.of(view));
    }
    boolean toFile = job.out.wants(Kind.RESULTS);
    boolean wantsTable = job.output.file != null || job.output.format != null;
    if (wantsTable) {
      view.writeRadii(job.out.table(view.radiusColumns()));
      job.out.commit(Kind.RESULTS);
    }
    if (toFile || !wantsTable) {
      job.out.results().write(ProfileText.of(view).getBytes(UTF_8));
    }
    job.stats.lap("write_seconds");
  }
}
