package io.sextant.cluster;

import io.sextant.Plan;
import java.time.Duration;

/**
 * What it took to form clusters. Unlike the clusters, the calls vary a little with the threads.
 *
 * @param plan the plan that searched the most objects; never {@link Plan#AUTO}
 * @param bytes the size of the indexes that were searched
 * @param buildDistanceCalls evaluations of the metric for the indexes that the run itself built
 * @param searchDistanceCalls all other evaluations, pivots included
 * @param searchTime all the time that was not spent on builds
 */
public record ClusterStatistics(
    Plan plan,
    long bytes,
    long buildDistanceCalls,
    long searchDistanceCalls,
    Duration buildTime,
    Duration searchTime) {}
