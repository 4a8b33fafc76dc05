package io.sextant.internal.metric.text;

import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;

/**
 * Reads a text as the run of letters that ends at each position, with padding before the first.
 * Runs of several letters are hashed. That can only make texts seem to share more.
 *
 * @param length the letters in a run
 */
public record Grams(int length, int kinds) implements LetterFeatures.Terms {
  /** Up to this mean length, single letters bound more tightly than any longer run. */
  private static final int SHORT_TEXT = 64;

  private static final int LONGEST_RUN = 12;
  private static final int SAMPLED_LETTERS = 1 << 16;
  private static final int FEWEST_HASHES = 1 << 14;
  private static final int MOST_HASHES = 1 << 20;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  public static Grams single(Alphabet alphabet) {
    return new Grams(1, alphabet.size());
  }

  /**
   * Returns the shortest runs of which unrelated texts share few. An edit spoils as many runs as a
   * run has letters, so longer ones would weaken the bound.
   */
  static Grams choose(Alphabet alphabet, Sequences symbols) {
    double meanLength = symbols.meanLength();
    if (meanLength <= SHORT_TEXT) {
      return single(alphabet);
    }
    double chance = chanceOfMatch(alphabet, symbols);
    int length = 1;
    while (length < LONGEST_RUN && 2 * meanLength * Math.pow(chance, length) > 1) {
      length++;
    }
    int hashes = Math.clamp((long) (32 * meanLength), FEWEST_HASHES, MOST_HASHES);
    return length == 1 ? single(alphabet) : new Grams(length, Integer.highestOneBit(hashes));
  }

  /** Returns the chance that two random letters of the texts are the same. */
  private static double chanceOfMatch(Alphabet alphabet, Sequences symbols) {
    long letters = symbols.starts().get(symbols.size());
    int samples = (int) Math.min(letters, SAMPLED_LETTERS);
    int[] counts = new int[alphabet.size()];
    double pairs = 0;
    for (long i = 0; i < samples; i++) {
      pairs += 2 * counts[(int) symbols.values().get(i * letters / samples)]++ + 1;
    }
    return pairs / samples / samples;
  }

  /**
   * The filter handles each size separately, and long texts have hundreds of lengths. Dropping the
   * last few runs rounds the sizes down. It weakens the bound by an edit or two, or by a
   * sixty-fourth of the length.
   */
  @Override
  public int kept(int letters) {
    return letters & ~mostLeftOut(letters);
  }

  /** Returns the most runs left out of a text, from its length or from the number kept. */
  public int mostLeftOut(int letters) {
    int step = Math.min(letters / 16, Math.max(2 * length, letters / 64));
    return length == 1 ? 0 : Integer.highestOneBit(step | 1) - 1;
  }

  @Override
  public void rename(Symbols text) {
    if (length == 1) {
      return;
    }
    // Each letter of the run has a field of one word, for as much of its symbol as fits.
    int fieldBits = Long.SIZE / length;
    long field = Words.lowest(fieldBits);
    long fields = Words.lowest(fieldBits * length);
    int unused = Long.numberOfLeadingZeros(kinds - 1L);
    long run = 0;
    for (int i = 0; i < text.length; i++) {
      run = ((run << fieldBits) | (text.values[i] & field)) & fields;
      text.values[i] = (int) ((run * MULTIPLIER) >>> unused);
    }
  }

  void save(Saver out) {
    out.writeInt(length);
    out.writeInt(kinds);
  }

  static Grams open(Loader in) {
    return new Grams(
        in.readInt(1, LONGEST_RUN),
        in.readInt(1, Math.max(MOST_HASHES, Character.MAX_CODE_POINT + 2)));
  }
}
