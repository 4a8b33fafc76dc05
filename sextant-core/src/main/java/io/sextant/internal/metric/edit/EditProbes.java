package io.sextant.internal.metric.edit;

import java.util.stream.IntStream;

/**
 * Which parts of a row to look for, and where in the query. It extends the multi-match-aware
 * selection of Li, Deng, Wang and Feng, "Pass-Join" (VLDB 2011), to keys of several parts.
 *
 * <p>Go along a row's parts, and count the edits so far less the parts so far. The count falls by
 * at most one a part, so each time that it reaches a new low, that part is intact, and the gap of
 * parts since the last such one holds exactly as many edits as it has parts. With {@code kept} more
 * parts than edits there are at least {@code kept} lows. So some choice of {@code kept} parts is
 * intact, with no gap shifting what follows it by more than its own number of parts.
 *
 * @param parts how many parts the row has
 * @param kept how many of them make a key
 * @param radius the greatest shift
 */
record EditProbes(int parts, int kept, int radius) {
  /** Enough for the shifts of a radius up to 31. */
  private static final int OFFSET_BITS = 6;

  /** Returns the place of a part at a shift, in a table of all parts at all shifts. */
  static int cell(int part, int shift, int radius) {
    return (part << OFFSET_BITS) + radius + shift;
  }

  static int part(int cell) {
    return cell >>> OFFSET_BITS;
  }

  /** Returns a cell's shift plus the radius. */
  static int offset(int cell) {
    return cell & ((1 << OFFSET_BITS) - 1);
  }

  /** Returns the cells of each of a row's keys, end to end. */
  int[] ofRow() {
    return list(parts - kept, 0, 0);
  }

  /** Returns the cells of each probe of a query that is {@code surplus} longer than the row. */
  int[] ofQuery(int edits, int surplus) {
    return list(edits, surplus, 1);
  }

  private int[] list(int edits, int surplus, int shiftPerEdit) {
    Choices choices = new Choices(this, surplus, shiftPerEdit);
    choices.add(0, 0, 0, edits);
    return choices.cells.build().toArray();
  }

  private static final class Choices {
    final IntStream.Builder cells = IntStream.builder();
    private final EditProbes shape;
    private final int surplus;
    private final int shiftPerEdit;
    private final int[] chosen;

    Choices(EditProbes shape, int surplus, int shiftPerEdit) {
      this.shape = shape;
      this.surplus = surplus;
      this.shiftPerEdit = shiftPerEdit;
      chosen = new int[shape.kept];
    }

    /** Adds every way to go on from {@code count} chosen parts, the last at {@code shift}. */
    void add(int count, int nextPart, int shift, int editsLeft) {
      if (Math.abs(surplus - shift) > editsLeft) {
        return;
      } else if (count == chosen.length) {
        IntStream.of(chosen).forEach(cells);
        return;
      }
      for (int gap = 0; gap <= editsLeft && nextPart + gap < shape.parts; gap++) {
        for (int step = -gap * shiftPerEdit; step <= gap * shiftPerEdit; step++) {
          chosen[count] = cell(nextPart + gap, shift + step, shape.radius);
          add(count + 1, nextPart + gap + 1, shift + step, editsLeft - gap);
        }
      }
    }
  }
}
