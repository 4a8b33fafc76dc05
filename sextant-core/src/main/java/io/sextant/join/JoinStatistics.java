package io.sextant.join;

import io.sextant.Plan;
import java.time.Duration;

/**
 * What one run of a join found, and what it took.
 *
 * @param plan the plan that searched the most objects; never {@link Plan#AUTO}
 * @param bytes the size of the indexes that were searched
 * @param buildDistanceCalls evaluations of the metric for the indexes that the join itself built
 * @param searchDistanceCalls all other evaluations, pivots included
 * @param searchTime the time after the build, with that spent in the caller's consumer
 */
public record JoinStatistics(
    long pairs,
    Plan plan,
    long bytes,
    long buildDistanceCalls,
    long searchDistanceCalls,
    Duration buildTime,
    Duration searchTime) {}
