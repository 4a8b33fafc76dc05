package io.sextant.internal.metric.edit;

import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists the keys and probes of one {@link EditKeys.Cut}, for one thread. */
final class EditKeyReader implements Keys.Reader<String> {
  /** Parts are hashed as polynomials in this odd number, so a shift is one multiplication. */
  private static final long BASE = 0xD6E8FEB86659FD93L;

  private static final long INVERSE = inverse(BASE);
  private static final long LENGTH_WEIGHT = 0xA0761D6478BD642FL;

  private final EditKeys.Cut cut;
  private final EditBudget budget;
  private final Texts texts;
  private final int spacing;

  /** The greatest shift. */
  private final int radius;

  private final int shifts;
  private final Symbols text = new Symbols();

  /** For each shift, what moves a part's hash from there to its place in the row. */
  private final long[] unshift;

  /** Where each part starts in the row, and where one more would. */
  private final int[] edges;

  /** The hash of each part at each shift. */
  private final long[] cells;

  /** Indexed by the number of parts, which fixes the budget. This and the next fill lazily. */
  private final int[] @Nullable [] rowCells;

  /** By number of parts, edits, and the query's surplus length. */
  private final int[] @Nullable [] queryCells;

  /** The hash of each prefix of the text, with room for any part at any shift on both sides. */
  private long[] prefixes = {};

  /** The length that {@link #edges} are for. */
  private int cutLength = -1;

  /** The lengths that any row can have, as far as the rows' order tells. */
  private final int shortestRow;

  private final int longestRow;

  // The lengths that the current query needs.
  private int shortest;
  private int longest;
  private double floor;

  EditKeyReader(EditKeys.Cut cut) {
    this.cut = cut;
    budget = cut.budget();
    texts = cut.source().texts();
    int rows = cut.byLength() ? texts.symbols().size() : 0;
    shortestRow = rows == 0 ? 0 : texts.symbols().length(0);
    longestRow = rows == 0 ? Integer.MAX_VALUE : texts.symbols().length(rows - 1);
    spacing = cut.source().swaps() ? 1 : 0;
    radius = cut.mostEdits();
    shifts = 2 * radius + 1;
    unshift = new long[shifts];
    unshift[radius] = 1;
    for (int shift = 1; shift <= radius; shift++) {
      unshift[radius + shift] = unshift[radius + shift - 1] * INVERSE;
      unshift[radius - shift] = unshift[radius - shift + 1] * BASE;
    }
    int mostParts = radius + cut.kept();
    edges = new int[mostParts + 1];
    cells = new long[EditProbes.cell(mostParts, 0, radius)];
    rowCells = new int[mostParts + 1][];
    queryCells = new int[(mostParts + 1) * (radius + 1) * shifts][];
  }

  /** Newton's method modulo 2^64: each step doubles the number of low bits that are right. */
  private static long inverse(long odd) {
    long inverse = 1;
    while (inverse * odd != 1) {
      inverse *= 2 - inverse * odd;
    }
    return inverse;
  }

  @Override
  public void readRow(int row, KeyList out) {
    text.load(texts.symbols(), row);
    out.setSketch(hashAndSketch());
    addOwnKeys(out);
  }

  /**
   * As {@link io.sextant.internal.metric.key.Signatures#sign}. For one-way signatures, the shorter
   * text of a pair probes.
   */
  void sign(String object, boolean oneWay, KeyList keys, KeyList probes) {
    start(object);
    // What an earlier text left past the end would make the probes depend on that text.
    Arrays.fill(prefixes, radius + text.length + 1, text.length + 3 * radius + 1, 0);
    shortest = oneWay ? text.length : 0;
    longest = Integer.MAX_VALUE;
    addOwnKeys(keys);
    probe(budget.radius(), probes);
  }

  private void addOwnKeys(KeyList out) {
    int most = budget.ofLength(text.length);
    int parts = parts(text.length, most);
    if (parts > 0 && rowCells[parts] == null) {
      rowCells[parts] = new EditProbes(parts, parts - most, radius).ofRow();
    }
    addKeys(text.length, parts, parts - most, rowCells[parts], 0, 0, out);
  }

  @Override
  public long start(String query) {
    texts.encode(query, text);
    floor = 0;
    shortest = shortestRow;
    longest = longestRow;
    return hashAndSketch();
  }

  @Override
  public void narrow(int firstRow) {
    if (cut.byLength() && firstRow < texts.symbols().size()) {
      shortest = texts.symbols().length(firstRow);
    }
  }

  @Override
  public boolean probe(double cutoff, KeyList out) {
    double reach = Math.min(cutoff, budget.radius());
    if (reach < floor) {
      return false;
    }
    int mostSurplus = Math.min(budget.within(reach, text.length), text.length - shortest);
    int leastSurplus = Math.max(-budget.ofLength(text.length), text.length - longest);
    for (int surplus = leastSurplus; surplus <= mostSurplus; surplus++) {
      int length = text.length - surplus;
      int most = budget.ofLength(length);
      int edits = Math.min(most, budget.within(reach, Math.max(length, text.length)));
      if (Math.abs(surplus) <= edits) {
        int parts = parts(length, most);
        int[] list = parts == 0 ? null : queryCells(parts, most, edits, surplus);
        // A substitution changes two counts of letters or four of pairs, and an indel one fewer.
        int slack = (cut.pairs() ? 4 : 2) * edits - Math.abs(surplus);
        addKeys(length, parts, parts - most, list, edits, slack, out);
      }
    }
    floor = budget.beyond(reach);
    return true;
  }

  private int[] queryCells(int parts, int most, int edits, int surplus) {
    int place = (parts * (radius + 1) + edits) * shifts + radius + surplus;
    int[] list = queryCells[place];
    if (list == null) {
      list = new EditProbes(parts, parts - most, radius).ofQuery(edits, surplus);
      queryCells[place] = list;
    }
    return list;
  }

  @Override
  public double floor() {
    return floor;
  }

  /** Returns the parts of a row that allows {@code most} edits, or 0 if it is not cut. */
  private int parts(int length, int most) {
    int parts = Math.min(most + cut.kept(), (length + spacing) >> spacing);
    return parts > most && most <= radius ? parts : 0;
  }

  /**
   * Hashes the prefixes, and returns the sketch: the counts of 32 groups of letters or pairs,
   * modulo 4, in a Gray code, so that one more or less changes one bit.
   */
  private long hashAndSketch() {
    if (prefixes.length < text.length + 3 * radius + 1) {
      prefixes = new long[2 * text.length + 3 * radius + 1];
    }
    long hash = 0;
    long power = 1;
    int ones = 0;
    int twos = 0;
    int weightOfPrevious = cut.pairs() ? texts.alphabet().size() : 0;
    for (int i = 0, previous = 0; i < text.length; i++) {
      int symbol = text.values[i];
      power *= BASE;
      hash += symbol * power;
      prefixes[radius + i + 1] = hash;
      int group = 1 << (symbol + previous * weightOfPrevious);
      twos ^= ones & group;
      ones ^= group;
      previous = symbol;
    }
    return (long) twos << Integer.SIZE | Integer.toUnsignedLong(ones ^ twos);
  }

  /**
   * Adds the keys that {@code list} describes for a row of the given length, or with no list the
   * key of the length alone. A part that is shifted off the text hashes what an earlier text left
   * there, which only wastes a probe.
   */
  private void addKeys(
      int length, int parts, int kept, int @Nullable [] list, int reach, int slack, KeyList out) {
    long seed = length * LENGTH_WEIGHT;
    if (list == null) {
      out.add(seed, slack);
      return;
    }
    if (length != cutLength) {
      cut.places().cut(length, parts, spacing, edges);
      cutLength = length;
    }
    if (kept == 1) {
      // No cell is read twice, and most are never read.
      for (int cell : list) {
        out.add(seed + hash(cell), slack);
      }
      return;
    }
    for (int part = 0; part < parts; part++) {
      for (int shift = -reach; shift <= reach; shift++) {
        int cell = EditProbes.cell(part, shift, radius);
        cells[cell] = hash(cell);
      }
    }
    for (int at = 0; at < list.length; at += kept) {
      long key = seed;
      for (int i = 0; i < kept; i++) {
        key += cells[list[at + i]];
      }
      out.add(key, slack);
    }
  }

  private long hash(int cell) {
    int part = EditProbes.part(cell);
    int offset = EditProbes.offset(cell);
    return (prefixes[edges[part + 1] - spacing + offset] - prefixes[edges[part] + offset])
        * unshift[offset];
  }
}
