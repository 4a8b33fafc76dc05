package io.sextant.cli;

import io.sextant.Search;
import io.sextant.cluster.ClusterStatistics;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.RecordKeys;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How {@code cluster} and {@code dedupe} form their groups. */
final class ClusterOptions extends RadiusOptions {
  private static final int USUAL_MIN_POINTS = 5;

  enum Rule {
    LEADER,
    COMPONENTS,
    BUTINA,
    DIRECTIONAL,
    DBSCAN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The clusters of {@code data}'s objects. */
  record Groups(Dataset<?> data, Clusters clusters, boolean hasSimilarity) {
    /** Returns the number of groups, where each record with nothing to compare is one. */
    long count() {
      return clusters.count() + data.records() - clusters.objects();
    }
  }

  @Option(
      names = "--rule",
      paramLabel = "R",
      description = "One of ${COMPLETION-CANDIDATES}. Default: leader, which cannot chain.")
  Rule rule = Rule.LEADER;

  @Option(
      names = "--count-column",
      paramLabel = "C",
      description = "For directional: how many each record stands for. Default: 1.")
  @Nullable String countColumn;

  @Option(
      names = "--min-points",
      paramLabel = "N",
      description = "For dbscan: the records near a core, itself included. Default: 5.")
  @Nullable Integer minPoints;

  @Mixin MatchOptions match = new MatchOptions();
  @Mixin Job job = new Job();
  @Mixin PlanOptions plan = new PlanOptions();

  /** Checks the options, and returns what makes two records neighbours. */
  Search check() {
    WrongCall.check(
        isLimited(),
        "say how close records must be: --radius R (0 for equal), or --min-similarity S");
    WrongCall.check(
        countColumn == null || rule == Rule.DIRECTIONAL, "--count-column needs --rule directional");
    WrongCall.check(minPoints == null || rule == Rule.DBSCAN, "--min-points needs --rule dbscan");
    WrongCall.check(minPoints == null || minPoints >= 1, "--min-points must be at least 1");
    return search(null);
  }

  /** Returns the running job's reader, set for the keys and counts. */
  DataReader reader() {
    match.prepare(job.reader);
    return countColumn == null ? job.reader : job.reader.counts(countColumn);
  }

  <T> Groups group(Dataset<T> data, Search search) throws InputException {
    job.stats.lap("read_seconds");
    Metric<T> measure = job.metric.metricFor(data);
    boolean hasSimilarity = checkSimilarity(measure);
    Clusters clusters;
    try {
      clusters =
          WrongCall.ifRefused(() ->
              apply(
                  Clustering.of(data.objects(), plan.applyTo(job.builder(measure)), search),
                  data.keys()));
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    }
    job.stats.lap("search_seconds");
    Groups groups = new Groups(data, clusters, hasSimilarity);
    putFigures(groups);
    return groups;
  }

  private Clusters apply(Clustering<?> all, RecordKeys keys) {
    Clustering<?> allowed = match.same.length == 0 ? all : all.same(keys.same());
    for (List<String> column : keys.different()) {
      allowed = allowed.different(column);
    }
    return switch (rule) {
      case LEADER -> allowed.leader();
      case COMPONENTS -> allowed.components();
      case BUTINA -> allowed.butina();
      case DIRECTIONAL ->
          countColumn == null ? allowed.directional() : allowed.directional(keys.counts());
      case DBSCAN -> allowed.dbscan(Objects.requireNonNullElse(minPoints, USUAL_MIN_POINTS));
    };
  }

  private void putFigures(Groups groups) {
    ClusterStatistics run = groups.clusters.statistics();
    job.stats.moveToBuild(run.buildTime());
    job.stats.put("objects", groups.clusters.objects());
    job.stats.put("queries", groups.clusters.objects());
    job.stats.put("hits", groups.data.records() - groups.count());
    job.stats.put("clusters", groups.count());
    job.stats.putWork(run.plan(), run.bytes(), run.buildDistanceCalls(), run.searchDistanceCalls());
  }
}
