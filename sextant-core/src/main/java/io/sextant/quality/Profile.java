package io.sextant.quality;

import io.sextant.join.JoinStatistics;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a {@link Profiler} found. The distributions and the radii are empty with fewer than two
 * objects, and under a function that no search can use, such as one that returns NaN.
 *
 * @param objects those on the left, if there are two sides
 * @param pairs the distances of up to 20,000 random pairs, whatever their keys
 * @param nearest for each sampled object, the distance to the nearest that it may be paired with,
 *     or infinity if there is none
 * @param dimension mean² / (2 × variance) of {@code pairs}, the intrinsic dimension of Chávez,
 *     Navarro, Baeza-Yates and Marroquín (2001). The higher it is, the less pivots rule out
 * @param localDimension Levina and Bickel's (2004) maximum-likelihood estimate from the five
 *     nearest neighbours, averaged as MacKay and Ghahramani do. It assumes no ties, so it leaves
 *     out objects that have a duplicate, and is empty for whole-number distances
 * @param radii in rising order
 * @param breaches at most one for each rule. A sample can refute a rule, but not prove it
 * @param work the pairs that the sample's searches met, and what the profile took. The calls leave
 *     out the trials that time the joins
 */
public record Profile(
    long objects,
    Distribution pairs,
    Distribution nearest,
    OptionalDouble dimension,
    OptionalDouble localDimension,
    List<Radius> radii,
    Suggestion suggestion,
    List<Breach> breaches,
    JoinStatistics work) {

  /**
   * What the join at one radius would give.
   *
   * @param margin two standard errors of {@code pairs}; 0 if every object was sampled. A few large
   *     groups that the sample missed can put the truth above it
   * @param matched the share of objects that have another within the radius
   * @param time to index the objects and find the pairs, from a short trial of that join
   * @param examples up to three of the farthest pairs that this radius adds to the one before
   */
  public record Radius(
      double radius,
      long pairs,
      long margin,
      double matched,
      Duration time,
      List<Example> examples) {}

  /** Two objects and their distance. Within one list, the earlier is on the left. */
  public record Example(long leftId, long rightId, double distance) {}

  /**
   * A radius that separates near-duplicates from the other objects, if the nearest distances have a
   * valley between the two. Exact copies alone suggest none. It is one of the profile's radii.
   *
   * @param reason one sentence for a person, whose wording may change
   */
  public record Suggestion(OptionalDouble radius, String reason) {}

  /** What a true metric obeys. */
  public enum Rule {
    /** No distance is negative or NaN. */
    NON_NEGATIVITY,
    /** An object is at distance 0 from itself. */
    IDENTITY,
    /** The order of two objects does not matter. */
    SYMMETRY,
    /** No detour through a third object is shorter. */
    TRIANGLE_INEQUALITY,
    /** Whatever the metric promises holds, as far as an index checks that while it works. */
    PROMISES
  }

  /**
   * A rule that is broken by more than rounding.
   *
   * @param ids the objects that show it, on the right if there are two sides; none for {@link
   *     Rule#PROMISES}
   * @param description gives their distances. It names the objects, or calls them A, B and C
   */
  public record Breach(Rule rule, List<Long> ids, String description) {}

  /** Returns the share of objects that have another at distance 0. */
  public double duplicates() {
    return nearest.shareWithin(0);
  }
}
