package io.sextant.table;

import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.io.Labelled;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.quality.Profile;
import io.sextant.quality.Profiler;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * How far apart a table's records lie, or how far from those of a second table.
 *
 * @param right that second table, or {@code data} itself
 * @param metric names the distance
 * @param facts what the distance promises
 * @param rows a row for each radius that was tried
 */
public record ProfileResult(
    Profile profile,
    Dataset<?> data,
    Dataset<?> right,
    String metric,
    Set<Fact> facts,
    Result rows) {
  static <T> ProfileResult of(TableJob job, JoinSides<T> sides) throws IOException {
    Dataset<T> data = sides.queries();
    Dataset<T> right = sides.data();
    Request request = job.request;
    Spec spec = request.spec();
    job.statistics.lap("read_seconds");
    Metric<T> metric = request.metricFor(right, sides.self() ? List.of() : data.objects());
    boolean hasSimilarity = request.checkSimilarity(metric);
    Profiler<T> profiler =
        sides.self()
            ? Profiler.of(data.objects(), metric)
            : Profiler.between(data.objects(), right.objects(), metric);
    profiler.seed(request.seed()).using(request.execution());
    // A side without objects has no keys.
    if (request.hasKeys() && data.size() > 0 && right.size() > 0) {
      if (data.keys().sharesNoneWith(right.keys())) {
        request.noteNoCommonKey(data.name(), right.name());
      }
      MatchKeys keys = data.keys().forMatching();
      profiler.keys(keys, sides.self() ? keys : right.keys().forMatching());
    }
    spec.get(Setting.SAMPLE).ifPresent(profiler::sample);
    Profile profile =
        TableJob.located(
            data, right, () -> limit(spec).map(profiler::including).orElse(profiler).run());
    JobStatistics statistics = job.statistics;
    statistics.lap("search_seconds");
    statistics.putCounts(profile.objects(), profile.nearest().count(), profile.work().pairs());
    statistics.putWork(profile.work());
    statistics.put("duplicate_share", profile.duplicates());
    profile.dimension().ifPresent(value -> statistics.put("dimension", value));
    profile.localDimension().ifPresent(value -> statistics.put("local_dimension", value));
    profile.suggestion().radius().ifPresent(value -> statistics.put("suggested_radius", value));
    statistics.put("broken_rules", profile.breaches().size());
    return new ProfileResult(
        profile,
        data,
        right,
        request.metric().toString(),
        metric.facts(),
        Result.of(job, radii(profile, hasSimilarity)));
  }

  private static Optional<Double> limit(Spec spec) {
    return spec.get(Setting.MIN_SIMILARITY)
        .map(Similarity::radius)
        .or(() -> spec.get(Setting.RADIUS));
  }

  private static ColumnBatch radii(Profile profile, boolean hasSimilarity) {
    List<Profile.Radius> radii = profile.radii();
    double suggested = profile.suggestion().radius().orElse(Double.NaN);
    ColumnBatch batch = new ColumnBatch(radii.size()).number("radius", i -> radii.get(i).radius());
    if (hasSimilarity) {
      batch.number("similarity", i -> Similarity.of(radii.get(i).radius()));
    }
    return batch
        .integer("pairs", i -> radii.get(i).pairs())
        .integer("margin", i -> radii.get(i).margin())
        .number("matched_percent", i -> percent(radii.get(i).matched()))
        .number("seconds", i -> roughSeconds(radii.get(i).time()))
        .text("suggested", i -> radii.get(i).radius() == suggested ? "yes" : "no");
  }

  /** A short trial is good for no more than two digits, and a tenth of a second. */
  private static double roughSeconds(Duration time) {
    return BigDecimal.valueOf(Math.max(1, Math.round(time.toMillis() / 100.0)), 1)
        .round(new MathContext(2))
        .doubleValue();
  }

  /** Returns a share in percent, rounded as the rows give it. */
  public static double percent(double share) {
    return Math.round(10_000 * share) / 100.0;
  }

  /** Returns up to {@code most} pairs that each radius only just takes in, each as two rows. */
  public ColumnBatch examples(int most) {
    List<Double> radii = new ArrayList<>();
    List<Profile.Example> pairs = new ArrayList<>();
    for (Profile.Radius row : profile.radii()) {
      row.examples().stream().limit(most).forEach(pairs::add);
      radii.addAll(Collections.nCopies(pairs.size() - radii.size(), row.radius()));
    }
    IntFunction<Labelled.Label> labels =
        i ->
            i % 2 == 0
                ? data.label(pairs.get(i / 2).leftId())
                : asLeft(right.label(pairs.get(i / 2).rightId()));
    ColumnBatch batch =
        new ColumnBatch(2 * pairs.size())
            .number("radius", i -> i % 2 == 0 ? radii.get(i / 2) : Double.NaN)
            .number("distance", i -> i % 2 == 0 ? pairs.get(i / 2).distance() : Double.NaN)
            .text("id", i -> labels.apply(i).id());
    return ResultColumns.addRecords(batch, data, Spec.empty(), labels, null);
  }

  /** Fits a right record's kept cells to the left's columns, by position. */
  private Labelled.Label asLeft(Labelled.Label label) {
    List<String> cells = new ArrayList<>(label.kept());
    cells.addAll(Collections.nCopies(data.keptNames().size(), ""));
    return new Labelled.Label(label.id(), label.text(), cells);
  }

  /** Returns whether the profile is of two tables. */
  public boolean hasTwoSides() {
    return right != data;
  }
}
