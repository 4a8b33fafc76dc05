package io.sextant.spark.internal.group;

import io.sextant.spark.internal.layout.Partitioning;
import java.io.Serializable;

/**
 * One round of a contraction: which of its tasks owns each row. Round 0 reads the edges where they
 * lie, and owns nothing. Round 1 owns the rows by ranges, and later rounds by hash.
 */
record ContractionRound(int number, int tasks, RowRanges ranges) implements Serializable {
  static ContractionRound ofEdges(RowRanges ranges) {
    return new ContractionRound(0, 0, ranges);
  }

  static ContractionRound ofRanges(RowRanges ranges) {
    return new ContractionRound(1, ranges.count(), ranges);
  }

  /** Returns the next round, with as many tasks as {@code openRows} need. */
  ContractionRound next(long openRows, int rowsPerTask) {
    return new ContractionRound(
        number + 1, Math.toIntExact(Math.ceilDiv(openRows, rowsPerTask)), ranges);
  }

  /** Whether this is the round that sees every linked row, and so counts and labels them. */
  boolean holdsAllRows() {
    return number == 1;
  }

  /** Returns the task that owns a row, or -1. */
  int owner(long row) {
    return switch (number) {
      case 0 -> -1;
      case 1 -> ranges.of(row);
      default -> Math.floorMod(scramble(row, 2 * number + 1), tasks);
    };
  }

  /** Orders the rows afresh in each round. By their numbers, a chain would lose one row a round. */
  long rank(long row) {
    return scramble(row, 2 * number);
  }

  /** A hash that is one-to-one for each salt. */
  static long scramble(long row, int salt) {
    return Partitioning.scramble(row + salt * 0xD1B54A32D192ED03L);
  }
}
