package io.sextant.quality;

import io.sextant.internal.index.Engine;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.quality.ProfileRun;
import io.sextant.internal.quality.ProfileSides;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * Looks at data before a join, to help choose its radius.
 *
 * {@snippet :
 * Profile profile = Profiler.of(names, Metrics.levenshtein()).including(3).run();
 * OptionalDouble radius = profile.suggestion().radius();
 * }
 *
 * <p>It indexes all the items, and searches them exactly for a random sample of them. With a
 * built-in metric or a set {@link #sample}, only the times differ from run to run.
 */
public final class Profiler<T> {
  private ProfileSides<T> sides;
  private final Metric<T> metric;
  private final List<Double> radii = new ArrayList<>();
  private OptionalInt sample = OptionalInt.empty();
  private long seed;
  private Execution execution = Execution.defaults();

  private Profiler(ProfileSides<T> sides, Metric<T> metric) {
    this.sides = sides;
    this.metric = Objects.requireNonNull(metric, "metric");
    NegativeDistances.refuse(metric, "a profile");
  }

  /** Starts a profile of {@code items}, whose positions become their ids. */
  public static <T> Profiler<T> of(Collection<? extends T> items, Metric<T> metric) {
    List<T> both = Engine.copy(items, "item");
    return new Profiler<>(new ProfileSides<>(both, both, true, Restrictions.NONE), metric);
  }

  /** Starts a profile of the join of two sides. Left items are sampled, and look for right ones. */
  public static <T> Profiler<T> between(
      Collection<? extends T> left, Collection<? extends T> right, Metric<T> metric) {
    return new Profiler<>(
        new ProfileSides<T>(
            Engine.copy(left, "query"), Engine.copy(right, "item"), false, Restrictions.NONE),
        metric);
  }

  /**
   * Counts only the pairs that these keys allow, as {@link io.sextant.join.Join#keys} does. For a
   * profile of one list, give its keys twice.
   */
  public Profiler<T> keys(MatchKeys left, MatchKeys right) {
    if (sides.self() && !left.equals(right)) {
      throw new IllegalArgumentException(
          "a profile of one list takes the same keys for both sides");
    }
    Restrictions keys = sides.keys().and(left, sides.left().size(), right, sides.right().size());
    sides = new ProfileSides<>(sides.left(), sides.right(), sides.self(), keys);
    return this;
  }

  /**
   * Sets how many items are searched for. With all, the counts are exact. The default is 2,000,
   * halved down to 125 while their searches would take over ten seconds. That is estimated under a
   * built-in metric, and timed under a function of your own.
   */
  public Profiler<T> sample(int count) {
    if (count < 2) {
      throw new IllegalArgumentException("the sample must be at least 2, not " + count);
    }
    sample = OptionalInt.of(count);
    return this;
  }

  /** Adds a radius to those that the profile chooses. Calls add up. */
  public Profiler<T> including(double radius) {
    if (!(radius >= 0 && Double.isFinite(radius))) {
      throw new IllegalArgumentException("a radius must be finite and at least 0, not " + radius);
    }
    radii.add(Math.abs(radius)); // Turns -0 into 0.
    return this;
  }

  /** Seeds the sample. The default is 0. */
  public Profiler<T> seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Sets threads, progress and cancellation. The expected times are for these threads. */
  public Profiler<T> using(Execution execution) {
    this.execution = Objects.requireNonNull(execution, "execution");
    return this;
  }

  /**
   * Makes the profile. A broken rule of the metric is {@linkplain Profile#breaches reported}, not
   * thrown, and the searches then do not rely on the rules.
   *
   * @throws io.sextant.metric.InvalidObjectException if the metric cannot measure an item
   */
  public Profile run() {
    return new ProfileRun<>(sides, metric, sample, radii, seed, execution).run();
  }
}
