package io.sextant.spark.internal.table;

import java.io.Serializable;

/**
 * A record's cell for {@code prefer}, stripped and not empty.
 *
 * @param split the key of the record's split
 * @param place its line or row, as counted within that split
 */
public record PreferredCell(long number, String value, long split, String place)
    implements Serializable {}
