package io.sextant.internal.quality;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.quality.NearestPartners.Partner;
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

  /** The most objects above a valley that are asked whether they are strangers to their nearest. */
  private static final int WITNESSES = 200;

  private final ProfileSides<T> sides;
  private final Metric<T> metric;
  private final List<Double> ownRadii;
  private final long seed;
  private final Workers workers;
  private final RuleCheck<T> rules;
  private final long started = System.nanoTime();

  /** Left objects in random order, so that any first part is a sample too. */
  private int[] sample;

  /** Right objects, likewise. */
  private final int[] rightSample;

  private final boolean mayShrink;

  /** The calls that the check of the rules has not counted. */
  private long calls;

  public ProfileRun(
      ProfileSides<T> sides,
      Metric<T> metric,
      OptionalInt sampleSize,
      List<Double> ownRadii,
      long seed,
      Execution execution) {
    this.sides = sides;
    this.metric = metric;
    this.ownRadii = ownRadii;
    this.seed = seed;
    workers = MetricWorkers.of(metric, execution);
    rules = new RuleCheck<>(sides.right(), metric, workers.silent());
    mayShrink = sampleSize.isEmpty();
    int size = sampleSize.orElse(SampleSize.USUAL);
    SplittableRandom random = new SplittableRandom(seed);
    sample = Samples.draw(sides.left().size(), size, random);
    rightSample = sides.self() ? sample : Samples.draw(sides.right().size(), size, random);
  }

  /** Trusts the metric's promises until it sees one broken, and then starts again without. */
  public Profile run() {
    return attempt(metric)
        .or(() -> attempt(Metric.nonMetric(metric)))
        .orElseGet(() -> empty("No search can use this distance until it is fixed."));
  }

  private Optional<Profile> attempt(Metric<T> measure) {
    long start = System.nanoTime();
    IndexBuilder<T> builder =
        Index.builder(measure)
            .expectedQueries(sides.left().size())
            .seed(seed)
            .using(workers.execution());
    // Keys that must agree give each group an index of its own.
    try (Index<T> index = sides.keys().same() == null ? builder.build(sides.right()) : null) {
      JoinInput<T> source = index == null ? builder.joinInput(sides.right()) : index.joinInput();
      Duration buildTime = Duration.ofNanos(System.nanoTime() - start);
      if (sample.length == 0 || sides.right().size() < (sides.self() ? 2 : 1)) {
        checkRules(List.of());
        return Optional.of(
            empty(
                "A profile needs "
                    + (sides.self() ? "at least two records." : "records on both sides.")));
      }
      NearestPartners<T> partners = new NearestPartners<>(sides, source, sample.length, NEIGHBOURS);
      checkRules(partners.of(first(sample, PROBES)));
      boolean misled =
          measure.facts().contains(Fact.TRIANGLE_INEQUALITY) && !rules.breaches().isEmpty();
      return misled ? Optional.empty() : Optional.of(describe(source, partners, buildTime));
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

  private static int[] first(int[] ids, int count) {
    return Arrays.copyOf(ids, Math.min(count, ids.length));
  }

  /** Keeps the objects that have the first sampled one's length, which may vary between keys. */
  private int[] comparable(List<T> side, IntStream ids) {
    if (sides.keys().same() == null || rightSample.length == 0) {
      return ids.toArray();
    }
    long shape = BuiltIn.shapeOf(metric, sides.right().get(rightSample[0]));
    return ids.filter(id -> BuiltIn.shapeOf(metric, side.get(id)) == shape).toArray();
  }

  /** Random triples seldom come close to breaking the triangle inequality; neighbours do. */
  private void checkRules(List<List<Partner>> neighbours) {
    IntStream near = neighbours.stream().flatMap(List::stream).mapToInt(Partner::id);
    IntStream ids = IntStream.concat(Arrays.stream(rightSample).limit(CHECKED), near).distinct();
    rules.check(comparable(sides.right(), ids));
  }

  private void shrinkSample(NearestPartners<T> partners) {
    int[] some = comparable(sides.right(), Arrays.stream(rightSample).limit(CHECKED));
    List<T> objects = Arrays.stream(some).mapToObj(sides.right()::get).toList();
    OptionalDouble nanosPerCall =
        BuiltIn.storeFor(metric, objects, workers.silent()).nanosPerCall();
    int size =
        SampleSize.affordable(partners, first(sample, PROBES), sides.left().size(), nanosPerCall);
    sample = first(sample, size);
  }

  /** Returns the rising distances from each of some left objects to its k nearest partners. */
  private List<double[]> nearestDistances(JoinInput<T> source, int[] ids, int k) {
    NearestPartners<T> partners = new NearestPartners<>(sides, source, ids.length, k);
    List<List<Partner>> found = partners.of(ids);
    calls += partners.work().searchDistanceCalls();
    return found.stream()
        .map(own -> own.stream().mapToDouble(Partner::distance).toArray())
        .toList();
  }

  private Profile describe(JoinInput<T> source, NearestPartners<T> probed, Duration buildTime) {
    if (mayShrink) {
      shrinkSample(probed);
    }
    // Only the local dimension needs more than the nearest, and whole numbers have none.
    boolean declaredWhole = metric.facts().contains(Fact.WHOLE_NUMBERS);
    List<double[]> near = nearestDistances(source, sample, declaredWhole ? 1 : NEIGHBOURS);
    double[] least =
        near.stream()
            .mapToDouble(own -> own.length == 0 ? Double.POSITIVE_INFINITY : own[0])
            .toArray();
    Distribution nearest = Distribution.of(least);
    double[] pairDistances = pairDistances();
    Distribution pairs = Distribution.of(pairDistances);
    boolean whole = pairs.isWhole() && nearest.isWhole();
    Suggestion suggestion =
        Valley.suggest(nearest, whole, radius -> leavesOnlyStrangers(source, least, radius));
    List<Double> required = new ArrayList<>(ownRadii);
    suggestion.radius().ifPresent(required::add);
    double[] radii = ProfileRadii.of(nearest, pairs.quantile(1), whole, required);

    PairCounts<T> counts =
        new PairCounts<>(sides, source, sample, radii, rules.holds(Rule.SYMMETRY));
    counts.count();
    JoinStatistics built = probed.work();
    List<Radius> rows = rows(source, radii, counts, nearest, buildTime);
    calls += counts.calls() + built.searchDistanceCalls();
    return new Profile(
        sides.left().size(),
        pairs,
        nearest,
        IntrinsicDimension.ofPairs(pairDistances),
        whole
            ? OptionalDouble.empty()
            : IntrinsicDimension.ofNeighbours(near.stream().filter(own -> own.length > 0).toList()),
        rows,
        suggestion,
        rules.breaches(),
        work(counts.hits(), built, buildTime));
  }

  private boolean leavesOnlyStrangers(JoinInput<T> source, double[] least, double radius) {
    int[] unmatched =
        IntStream.range(0, sample.length)
            .filter(place -> least[place] > radius && Double.isFinite(least[place]))
            .limit(WITNESSES)
            .map(place -> sample[place])
            .toArray();
    return Strangers.areAll(nearestDistances(source, unmatched, Strangers.NEIGHBOURS));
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

  /** Measures each sampled object against the next few, or all later ones, or some on the right. */
  private double[] pairDistances() {
    int[] left = comparable(sides.left(), Arrays.stream(sample).limit(MOST_PAIRS));
    int[] right = sides.self() ? new int[0] : comparable(sides.right(), Arrays.stream(rightSample));
    int size = left.length;
    boolean few = sides.self() && (long) size * (size - 1) / 2 <= MOST_PAIRS;
    int partners = few ? size : MOST_PAIRS / Math.max(1, size);
    List<T> objects = new ArrayList<>(sides.leftAt(left));
    Arrays.stream(right).mapToObj(sides.right()::get).forEach(objects::add);
    Distances<T> distances =
        new Distances<>(BuiltIn.storeFor(metric, objects, workers.silent()), workers);
    DoubleStream.Builder all = DoubleStream.builder();
    workers.<double[]>inOrder(
        "sampling distances",
        size,
        () -> {
          Distances<T>.Ruler ruler = distances.new Ruler();
          return from -> {
            IntStream candidates =
                sides.self()
                    ? IntStream.range(from + 1, size)
                    : IntStream.range(0, right.length).map(i -> size + (from + i) % right.length);
            int[] others = candidates.limit(partners).toArray();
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
      times[place] = JoinTrial.time(sides, source, radii[place], workers.silent().execution());
    }
    // The first trials ran on the coldest code, and a smaller radius is no more work.
    for (int place = radii.length - 2; place >= 0; place--) {
      times[place] = times[place].compareTo(times[place + 1]) < 0 ? times[place] : times[place + 1];
    }
    return times;
  }

  private JoinStatistics work(long hits, JoinStatistics index, Duration buildTime) {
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
        sides.left().size(),
        Distribution.of(),
        Distribution.of(),
        OptionalDouble.empty(),
        OptionalDouble.empty(),
        List.of(),
        new Suggestion(OptionalDouble.empty(), reason),
        rules.breaches(),
        work(
            0,
            new JoinStatistics(0, Plan.SCAN, 0, 0, 0, Duration.ZERO, Duration.ZERO),
            Duration.ZERO));
  }
}
