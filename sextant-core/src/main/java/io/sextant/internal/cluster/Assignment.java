package io.sextant.internal.cluster;

/**
 * What a rule makes of each object, by id.
 *
 * @param distances from the representative; 0 for the representative itself
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Assignment(int[] representatives, double[] distances) {}
