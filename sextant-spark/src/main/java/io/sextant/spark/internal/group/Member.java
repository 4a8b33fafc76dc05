package io.sextant.spark.internal.group;

import java.io.Serializable;

/**
 * A row's place in its cluster.
 *
 * @param cluster from 0 up, in the order of the representatives
 * @param representative the least number in the cluster
 * @param distance from the representative to this row; 0 for the representative itself
 */
public record Member(long number, long cluster, long representative, double distance, long size)
    implements Serializable {}
