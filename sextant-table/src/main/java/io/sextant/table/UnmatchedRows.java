package io.sextant.table;

import io.sextant.io.Dataset;
import io.sextant.join.PairConsumer;
import io.sextant.table.internal.ResultColumns;
import java.util.BitSet;

/**
 * Passes a join's pairs on, and puts a row for each unmatched left record in its place among them.
 */
final class UnmatchedRows implements PairConsumer {
  private final Dataset<?> left;
  private final boolean eitherSide;
  private final PairConsumer rows;
  private final BitSet matched = new BitSet();

  /** The first record that has not been passed, and the first object from there on. */
  private int record;

  private long object;
  private long count;

  /** With {@code eitherSide}, a record is also matched as the right one of an earlier pair. */
  UnmatchedRows(Dataset<?> left, boolean eitherSide, PairConsumer rows) {
    this.left = left;
    this.eitherSide = eitherSide;
    this.rows = rows;
  }

  /** Takes these records for matched, though their pairs will not come. */
  void leaveOut(BitSet records) {
    matched.or(records);
  }

  @Override
  public void accept(long leftId, long rightId, double distance) {
    if (leftId >= object) {
      int own = left.recordOf(leftId);
      matched.set(own);
      passTo(own + 1);
    }
    if (eitherSide) {
      matched.set(left.recordOf(rightId));
    }
    rows.accept(leftId, rightId, distance);
  }

  /** Adds the rows after the last pair, and returns the number of all unmatched ones. */
  long finish() {
    passTo(left.records());
    return count;
  }

  private void passTo(int end) {
    for (; record < end; record++) {
      boolean hasObject = object < left.size() && left.recordOf(object) == record;
      if (!matched.get(record)) {
        rows.accept(hasObject ? object : ~record, ResultColumns.UNMATCHED, Double.NaN);
        count++;
      }
      object += hasObject ? 1 : 0;
    }
  }
}
