package io.sextant;

/**
 * What an index holds, and the work that it has done so far.
 *
 * @param plan the plan of the latest search, or before any the one that was built; never {@link
 *     Plan#AUTO}
 * @param objects the number of objects, equal ones included
 * @param bytes the size of the index's columns, key tables included; objects of a user's own type
 *     are not counted
 * @param buildDistanceCalls evaluations of the metric during the build
 * @param queries the number of queries started; a batch adds its share, and its calls, when it ends
 * @param searchDistanceCalls evaluations of the metric for those queries, pivots included
 */
public record Statistics(
    Plan plan,
    long objects,
    long bytes,
    long buildDistanceCalls,
    long queries,
    long searchDistanceCalls) {}
