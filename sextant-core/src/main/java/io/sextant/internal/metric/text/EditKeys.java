package io.sextant.internal.metric.text;

import io.sextant.internal.metric.KeyList;
import io.sextant.internal.metric.Keys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keys for edit distances. A text is cut into more parts than there are edits, and has a key for
 * each choice of as many parts as must stay intact, with its length. More parts make longer keys
 * and more of them, up to a key for each deletion. A text too short to cut has its length alone.
 *
 * @param swaps whether neighbours may be transposed; parts then lie a letter apart, so that an edit
 *     still spoils only one
 */
record EditKeys(Texts texts, boolean swaps) implements Keys<String> {
  /** Probes grow with the cube of the radius. */
  private static final int MOST_EDITS = 16;

  private static final int MOST_KEPT = 5;
  private static final int MOST_KEYS = 24;

  /** Parts are hashed as polynomials in this odd number, so a shift is one multiplication. */
  private static final long BASE = 0xD6E8FEB86659FD93L;

  private static final long INVERSE = inverse(BASE);
  private static final long LENGTH_WEIGHT = 0xA0761D6478BD642FL;

  @Override
  public List<Scheme<String>> schemes(double radius) {
    List<Scheme<String>> schemes = new ArrayList<>();
    int edits = (int) radius;
    int keys = edits + 1;
    for (int kept = 1; edits <= MOST_EDITS && kept <= MOST_KEPT && keys <= MOST_KEYS; kept++) {
      schemes.add(new Cut(this, edits, edits + kept, keys));
      keys = keys * (edits + kept + 1) / (kept + 1);
    }
    return edits == 0 ? schemes.subList(0, 1) : schemes;
  }

  /** Newton's method modulo 2^64: each step doubles the number of low bits that are right. */
  private static long inverse(long odd) {
    long inverse = 1;
    while (inverse * odd != 1) {
      inverse *= 2 - inverse * odd;
    }
    return inverse;
  }

  private record Cut(EditKeys source, int radius, int mostParts, int keysPerRow)
      implements Scheme<String> {
    @Override
    public double readNanos() {
      return 30 + 3 * source.texts.symbols().meanLength();
    }

    @Override
    public Reader<String> newReader() {
      return new Cutter(source.texts, source.swaps ? 1 : 0, radius, mostParts);
    }
  }

  private static final class Cutter implements Reader<String> {
    private final Texts texts;
    private final int spacing;
    private final int radius;
    private final int mostParts;
    private final int shifts;
    private final Symbols text = new Symbols();

    /** For each shift, what moves a part's hash from there to its place in the row. */
    private final long[] unshift;

    /** The hash of each part at each shift. */
    private final long[] cells;

    /** By number of parts. These and the next are listed when they are first needed. */
    private final int[] @Nullable [] rowCells;

    /** By number of parts, edits, and the query's surplus length. */
    private final int[] @Nullable [] queryCells;

    /** The hash of each prefix of the text, with room for any part at any shift on both sides. */
    private long[] prefixes = {};

    private int floor;

    Cutter(Texts texts, int spacing, int radius, int mostParts) {
      this.texts = texts;
      this.spacing = spacing;
      this.radius = radius;
      this.mostParts = mostParts;
      shifts = 2 * radius + 1;
      unshift = new long[shifts];
      unshift[radius] = 1;
      for (int shift = 1; shift <= radius; shift++) {
        unshift[radius + shift] = unshift[radius + shift - 1] * INVERSE;
        unshift[radius - shift] = unshift[radius - shift + 1] * BASE;
      }
      cells = new long[mostParts * shifts];
      rowCells = new int[mostParts + 1][];
      queryCells = new int[(mostParts + 1) * (radius + 1) * shifts][];
    }

    @Override
    public void readRow(int row, KeyList out) {
      text.load(texts.symbols(), row);
      out.setSketch(hashAndSketch());
      int parts = parts(text.length);
      if (parts > radius && rowCells[parts] == null) {
        rowCells[parts] = probes(parts).ofRow();
      }
      addKeys(text.length, rowCells[parts], 0, 0, out);
    }

    @Override
    public long start(String query) {
      texts.encode(query, text);
      floor = 0;
      return hashAndSketch();
    }

    @Override
    public boolean probe(double cutoff, KeyList out) {
      int edits = (int) Math.min(cutoff, radius);
      if (edits < floor) {
        return false;
      }
      for (int surplus = -edits; surplus <= Math.min(edits, text.length); surplus++) {
        int length = text.length - surplus;
        int parts = parts(length);
        int list = (parts * (radius + 1) + edits) * shifts + radius + surplus;
        if (parts > radius && queryCells[list] == null) {
          queryCells[list] = probes(parts).ofQuery(edits, surplus);
        }
        // A substitution changes two letter counts, and an insertion or deletion one.
        addKeys(length, queryCells[list], edits, 2 * edits - Math.abs(surplus), out);
      }
      floor = edits + 1;
      return true;
    }

    @Override
    public double floor() {
      return floor;
    }

    private int parts(int length) {
      return Math.min(mostParts, (length + spacing) >> spacing);
    }

    private EditProbes probes(int parts) {
      return new EditProbes(parts, parts - radius, radius);
    }

    /**
     * Hashes the prefixes, and returns the sketch: the counts of 32 groups of letters, modulo 4, in
     * a Gray code, so that one letter more or less changes one bit.
     */
    private long hashAndSketch() {
      if (prefixes.length < text.length + 3 * radius + 1) {
        prefixes = new long[2 * text.length + 3 * radius + 1];
      }
      long hash = 0;
      long power = 1;
      int ones = 0;
      int twos = 0;
      for (int i = 0; i < text.length; i++) {
        int symbol = text.values[i];
        power *= BASE;
        hash += symbol * power;
        prefixes[radius + i + 1] = hash;
        twos ^= ones & (1 << symbol);
        ones ^= 1 << symbol;
      }
      return (long) twos << Integer.SIZE | Integer.toUnsignedLong(ones ^ twos);
    }

    /**
     * Adds the keys that {@code list} describes for a row of the given length, or with no list the
     * key of the length alone. A part that is shifted off the text hashes what an earlier text left
     * there, which only wastes a probe.
     */
    private void addKeys(int length, int @Nullable [] list, int reach, int slack, KeyList out) {
      long seed = length * LENGTH_WEIGHT;
      if (list == null) {
        out.add(seed, slack);
        return;
      }
      int parts = parts(length);
      int each = (length + spacing) / parts;
      int firstLonger = parts - (length + spacing - each * parts);
      for (int part = 0, from = radius; part < parts; part++) {
        int to = from + each - spacing + (part >= firstLonger ? 1 : 0);
        for (int shift = -reach; shift <= reach; shift++) {
          cells[EditProbes.cell(part, shift, radius)] =
              (prefixes[to + shift] - prefixes[from + shift]) * unshift[radius + shift];
        }
        from = to + spacing;
      }
      int kept = parts - radius;
      for (int at = 0; at < list.length; at += kept) {
        long key = seed;
        for (int i = 0; i < kept; i++) {
          key += cells[list[at + i]];
        }
        out.add(key, slack);
      }
    }
  }
}
