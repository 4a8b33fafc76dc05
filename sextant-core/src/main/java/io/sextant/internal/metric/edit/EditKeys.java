package io.sextant.internal.metric.edit;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Keys for edit distances. A text is cut into more parts than there are edits, and has a key for
 * each choice of as many parts as must stay intact, with its length. More parts make longer keys
 * and more of them, up to a key for each deletion. A text too short to cut has its length as its
 * only key.
 *
 * @param swaps whether neighbours may be transposed; parts then lie a letter apart, so that an edit
 *     still spoils only one
 * @param normalized whether the distance is the edits over the longer length
 */
record EditKeys(Texts texts, boolean swaps, boolean normalized) implements Keys<String> {
  /** Probes grow with the cube of the edits. */
  private static final int MOST_EDITS = 16;

  /** Beyond this share of edits, parts have too few letters to tell texts apart. */
  private static final double GREATEST_SHARE = 0.25;

  /** The counts of so few letters, as in DNA, tell texts apart less well than those of pairs. */
  private static final int MOST_LETTERS_FOR_PAIRS = 6;

  private static final int MOST_KEPT = 5;
  private static final int MOST_KEYS = 24;

  @Override
  public List<Scheme<String>> schemes(double radius) {
    return List.copyOf(cuts(radius));
  }

  private List<Cut> cuts(double radius) {
    if (normalized ? radius > GREATEST_SHARE : radius >= MOST_EDITS + 1) {
      return List.of();
    }
    Sequences symbols = texts.symbols();
    int longest = 0;
    boolean byLength = true;
    for (int row = 0; row < symbols.size() && (normalized || byLength); row++) {
      byLength &= symbols.length(row) >= longest;
      longest = Math.max(longest, symbols.length(row));
    }
    EditBudget budget = budget(radius);
    int edits = Math.min(MOST_EDITS, budget.ofLength(longest));
    List<Cut> schemes = new ArrayList<>();
    VariedPlaces places = edits == 0 ? VariedPlaces.NONE : VariedPlaces.of(symbols);
    boolean pairs = !swaps && texts.alphabet().size() - 1 <= MOST_LETTERS_FOR_PAIRS;
    int keys = edits + 1;
    for (int kept = 1; kept <= MOST_KEPT && keys <= MOST_KEYS; kept++) {
      schemes.add(new Cut(this, budget, edits, kept, keys, byLength, pairs, places));
      keys = keys * (edits + kept + 1) / (kept + 1);
    }
    return edits == 0 ? schemes.subList(0, 1) : schemes;
  }

  /** Uses the cut that has the fewest keys, since each costs a copy of the text. */
  @Override
  public Optional<Signatures<String>> signatures(double radius, boolean oneWay) {
    return cuts(radius).stream()
        .findFirst()
        .map(EditKeyReader::new)
        .map(cutter -> (text, keys, probes) -> cutter.sign(text, oneWay, keys, probes));
  }

  private EditBudget budget(double radius) {
    return normalized ? new EditBudget.Share(radius) : new EditBudget.Count(radius);
  }

  @Override
  public Scheme<String> open(Loader in, int version) {
    return new Cut(
        this,
        budget(in.readDouble()),
        in.readInt(0, MOST_EDITS),
        in.readInt(1, MOST_KEPT),
        in.readInt(1, MOST_KEYS),
        in.readBoolean(),
        version > 1,
        VariedPlaces.NONE);
  }

  /**
   * One way to cut.
   *
   * @param mostEdits a text whose budget is greater has its length alone as a key
   * @param kept the parts in a key
   * @param byLength whether the rows lie in order of length
   * @param pairs whether a sketch counts pairs of neighbouring letters, and not single ones
   */
  record Cut(
      EditKeys source,
      EditBudget budget,
      int mostEdits,
      int kept,
      int keysPerRow,
      boolean byLength,
      boolean pairs,
      VariedPlaces places)
      implements Scheme<String> {
    @Override
    public double readNanos() {
      return DistanceCosts.EDIT_KEYS.of(source.texts.symbols().meanLength());
    }

    @Override
    public Reader<String> newReader() {
      return new EditKeyReader(this);
    }

    @Override
    public boolean isSaved() {
      return places == VariedPlaces.NONE;
    }

    @Override
    public int version() {
      return pairs ? 2 : 1;
    }

    @Override
    public void save(Saver out) {
      out.writeDouble(budget.radius());
      out.writeInt(mostEdits);
      out.writeInt(kept);
      out.writeInt(keysPerRow);
      out.writeBoolean(byLength);
    }
  }
}
