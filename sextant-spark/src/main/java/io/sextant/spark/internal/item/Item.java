package io.sextant.spark.internal.item;

import io.sextant.internal.distributed.BlockIndex;
import java.io.Serializable;

/**
 * What a join needs of one row. Keys are equal where their bytes are.
 *
 * @param number from 0 up and unique on its side; it orders a pair and breaks ties
 * @param object as the measure encodes it; the metric must accept it
 * @param same the keys that must agree, all in one; empty if there are none
 * @param different the keys that must each differ, equally many in every item
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
public record Item(long number, byte[] object, byte[] same, byte[][] different)
    implements BlockIndex.EncodedRow, Serializable {
  private static final byte[] NO_KEY = {};
  private static final byte[][] NO_KEYS = {};

  /** Makes an item without keys. */
  public Item(long number, byte[] object) {
    this(number, object, NO_KEY, NO_KEYS);
  }
}
