package io.sextant.internal.quality;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.Statistics;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.run.Workers;
import io.sextant.join.JoinStatistics;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.quality.Distribution;
import io.sextant.quality.Profile;
import io.sextant.quality.Profile.Radius;
import io.sextant.quality.Profile.Rule;
import io.sextant.quality.Profile.Suggestion;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Makes one profile. */
public final class ProfileRun<T> {
  private static final int NEIGHBOURS = 5;
  private static final int MOST_PAIRS = 20_000;

  /** The rules are checked on some random objects, and on a few more that lie near those. */
  private static final int CHECKED = 48;

  /** The first sampled objects, whose searches show the cost and give those near objects. */
  private static final int PROBES = CHECKED / NEIGHBOURS;

  private final List<T> items;
  private final Metric<T> metric;
  private final List<Double> ownRadii;
  private final long seed;
  private final Workers workers;
  private final RuleCheck<T> rules;
  private final long started = System.nanoTime();

  /** In random order, so that any first part is a sample too. */
  private int[] sample;

  private final boolean mayShrink;

  /** The calls that neither the index nor the check of the rules has counted. */
  private long calls;

  public ProfileRun(
      List<T> items,
      Metric<T> metric,
      OptionalInt sampleSize,
      List<Double> ownRadii,
      long seed,
      Execution execution) {
    this.items = items;
    this.metric = metric;
    this.ownRadii = ownRadii;
    this.seed = seed;
    workers = MetricWorkers.of(metric, execution);
    rules = new RuleCheck<>(items, metric, workers.silent());
    mayShrink = sampleSize.isEmpty();
    sample =
        Samples.draw(items.size(), sampleSize.orElse(SampleSize.USUAL), new SplittableRandom(seed));
  }

  /** Trusts the metric's promises until it sees one broken, and then starts again without. */
  public Profile run() {
    return attempt(metric)
        .or(() -> attempt(Metric.nonMetric(metric)))
        .orElseGet(() -> empty("No search can use this distance until it is fixed."));
  }

  private Optional<Profile> attempt(Metric<T> measure) {
    long start = System.nanoTime();
    try (Index<T> index =
        Index.builder(measure)
            .expectedQueries(items.size())
            .seed(seed)
            .using(workers.execution())
            .build(items)) {
      Duration buildTime = Duration.ofNanos(System.nanoTime() - start);
      checkRules(neighbours(index, PROBES, NEIGHBOURS));
      if (items.size() < 2) {
        return Optional.of(empty("A profile needs at least two records."));
      }
      boolean misled =
          measure.facts().contains(Fact.TRIANGLE_INEQUALITY) && !rules.breaches().isEmpty();
      return misled ? Optional.empty() : Optional.of(describe(index, buildTime));
    } catch (MetricViolationException seen) {
      checkRules(List.of());
      boolean explained =
          seen.scanCures() ? !rules.breaches().isEmpty() : !rules.holds(Rule.NON_NEGATIVITY);
      if (!explained) {
        rules.note(seen);
      }
      return Optional.empty();
    }
  }

  /** Returns the nearest others of the first sampled objects. Each is left out by position. */
  private List<List<Hit<T>>> neighbours(Index<T> index, int count, int k) {
    List<List<Hit<T>>> all = new ArrayList<>();
    index.searchEach(
        sampled(count),
        Search.nearest(k + 1),
        (hits, place) ->
            all.add(hits.stream().filter(hit -> hit.id() != sample[place]).limit(k).toList()));
    return all;
  }

  private List<T> sampled(int count) {
    return Arrays.stream(sample).limit(count).mapToObj(items::get).toList();
  }

  /** Random triples seldom come close to breaking the triangle inequality; neighbours do. */
  private void checkRules(List<List<Hit<T>>> neighbours) {
    IntStream near = neighbours.stream().flatMap(List::stream).mapToInt(hit -> (int) hit.id());
    rules.check(IntStream.concat(Arrays.stream(sample).limit(CHECKED), near).distinct().toArray());
  }

  private void shrinkSample(Index<T> index) {
    OptionalDouble nanosPerCall =
        BuiltIn.storeFor(metric, sampled(CHECKED), workers.silent()).nanosPerCall();
    int size =
        SampleSize.affordable(index, sampled(PROBES), Search.nearest(NEIGHBOURS + 1), nanosPerCall);
    sample = Arrays.copyOf(sample, Math.min(size, sample.length));
  }

  private Profile describe(Index<T> index, Duration buildTime) {
    if (mayShrink) {
      shrinkSample(index);
    }
    double[] pairDistances = pairDistances();
    Distribution pairs = Distribution.of(pairDistances);
    // Only the local dimension needs more than the nearest, and whole numbers have none.
    List<double[]> near =
        neighbours(index, sample.length, pairs.isWhole() ? 1 : NEIGHBOURS).stream()
            .map(hits -> hits.stream().mapToDouble(Hit::distance).toArray())
            .toList();
    Distribution nearest = Distribution.of(near.stream().mapToDouble(each -> each[0]).toArray());
    boolean whole = pairs.isWhole() && nearest.isWhole();
    Suggestion suggestion = Valley.suggest(nearest, whole);
    List<Double> required = new ArrayList<>(ownRadii);
    suggestion.radius().ifPresent(required::add);
    double[] radii = ProfileRadii.of(nearest, pairs.quantile(1), whole, required);

    JoinInput<T> source = index.joinInput();
    PairCounts<T> counts = new PairCounts<>(source, sample, radii, rules.holds(Rule.SYMMETRY));
    counts.count();
    Statistics built = index.statistics();
    List<Radius> rows = rows(source, radii, counts, nearest, buildTime);
    calls += counts.calls() + built.searchDistanceCalls();
    return new Profile(
        items.size(),
        pairs,
        nearest,
        IntrinsicDimension.ofPairs(pairDistances),
        IntrinsicDimension.ofNeighbours(near),
        rows,
        suggestion,
        rules.breaches(),
        work(counts.hits(), built, buildTime));
  }

  private List<Radius> rows(
      JoinInput<T> source,
      double[] radii,
      PairCounts<T> counts,
      Distribution nearest,
      Duration buildTime) {
    Duration[] times = joinTimes(source, radii);
    List<Radius> rows = new ArrayList<>();
    long fewest = 0;
    for (int place = 0; place < radii.length; place++) {
      PairCounts<T>.Sums tally = counts.at(place);
      // A larger radius may rest on fewer searches, but cannot have fewer pairs.
      fewest = Math.max(fewest, Math.round(tally.pairs()));
      rows.add(
          new Radius(
              radii[place],
              fewest,
              (long) Math.ceil(tally.margin()),
              nearest.shareWithin(radii[place]),
              buildTime.plus(times[place]),
              tally.examples()));
    }
    return List.copyOf(rows);
  }

  /** Measures each sampled object against the next few, or against all later ones. */
  private double[] pairDistances() {
    int size = Math.min(sample.length, MOST_PAIRS);
    int partners = (long) size * (size - 1) / 2 <= MOST_PAIRS ? size : MOST_PAIRS / size;
    Distances<T> distances =
        new Distances<>(BuiltIn.storeFor(metric, sampled(size), workers.silent()), workers);
    DoubleStream.Builder all = DoubleStream.builder();
    workers.<double[]>inOrder(
        "sampling distances",
        size,
        () -> {
          Distances<T>.Ruler ruler = distances.new Ruler();
          return from -> {
            int[] others = IntStream.range(from + 1, size).limit(partners).toArray();
            double[] measured = new double[others.length];
            ruler.measure(from, others, others.length, measured);
            return measured;
          };
        },
        (measured, _) -> Arrays.stream(measured).forEach(all));
    calls += distances.calls();
    return all.build().toArray();
  }

  private Duration[] joinTimes(JoinInput<T> source, double[] radii) {
    Duration[] times = new Duration[radii.length];
    for (int place = 0; place < radii.length; place++) {
      workers.report("timing joins", place, radii.length);
      times[place] = JoinTrial.time(source, radii[place], workers.silent().execution());
    }
    // The first trials ran on the coldest code, and a smaller radius is no more work.
    for (int place = radii.length - 2; place >= 0; place--) {
      times[place] = times[place].compareTo(times[place + 1]) < 0 ? times[place] : times[place + 1];
    }
    return times;
  }

  private JoinStatistics work(long hits, Statistics index, Duration buildTime) {
    return new JoinStatistics(
        hits,
        index.plan(),
        index.bytes(),
        index.buildDistanceCalls(),
        calls + rules.calls(),
        buildTime,
        Duration.ofNanos(System.nanoTime() - started).minus(buildTime));
  }

  private Profile empty(String reason) {
    return new Profile(
        items.size(),
        Distribution.of(),
        Distribution.of(),
        OptionalDouble.empty(),
        OptionalDouble.empty(),
        List.of(),
        new Suggestion(OptionalDouble.empty(), reason),
        rules.breaches(),
        work(0, new Statistics(Plan.SCAN, items.size(), 0, 0, 0, 0), Duration.ZERO));
  }
}
