package io.sextant.internal.metric.dna;

import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.InvalidObjectException;
import java.util.Arrays;

/**
 * The IUPAC codes for nucleotides, in either case. Each stands for a set of bases, with a bit each
 * for A, C, G, and T or U. The gap of an alignment, {@code -} or {@code .}, counts as a fifth base.
 */
public final class Bases {
  static final int KINDS = 5;
  static final int GAP = 1 << (KINDS - 1);

  /** The code of each set from 1. */
  private static final String CODES = "ACMGRSVTWYHKDBN-";

  /** The set of each ASCII character, or 0. */
  private static final int[] SETS = new int[128];

  static {
    for (int set = 1; set <= GAP; set++) {
      SETS[CODES.charAt(set - 1)] = set;
      SETS[Character.toLowerCase(CODES.charAt(set - 1))] = set;
    }
    SETS['U'] = SETS['T'];
    SETS['u'] = SETS['T'];
    SETS['.'] = GAP;
  }

  private Bases() {}

  private static int setOf(int codePoint) {
    return codePoint < SETS.length ? SETS[codePoint] : 0;
  }

  private static int setAt(String text, int at) {
    int set = setOf(text.charAt(at));
    if (set == 0) {
      throw notABase(text.codePointAt(at), at);
    }
    return set;
  }

  private static InvalidObjectException notABase(int codePoint, int at) {
    String shown =
        Character.isISOControl(codePoint)
            ? "U+%04X".formatted(codePoint)
            : "'" + Character.toString(codePoint) + "'";
    return new InvalidObjectException(
        ("is no DNA or RNA: letter " + (at + 1) + " is " + shown)
            + ", which is not among the IUPAC codes ACGTU RYSWKM BDHV N");
  }

  /** Returns the set of each symbol, which is empty for symbol 0. */
  public static int[] setsOf(Alphabet alphabet) {
    int[] sets = new int[alphabet.size()];
    Arrays.setAll(sets, symbol -> setOf(alphabet.codePoint(symbol)));
    return sets;
  }

  /** Puts the set of each letter in {@code out}, and refuses a text that has other letters. */
  public static void encode(String text, Symbols out) {
    int[] sets = out.reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      sets[i] = setAt(text, i);
    }
    out.length = text.length();
  }

  /** Returns two texts as sets. */
  public static TextPair pair(String a, String b) {
    TextPair pair = new TextPair(new Symbols(), new Symbols(), GAP + 1);
    encode(a, pair.first());
    encode(b, pair.second());
    return pair;
  }

  /** Returns {@code texts}, or refuses the first that has a letter which is no code. */
  public static Texts checked(Texts texts) {
    int[] sets = setsOf(texts.alphabet());
    boolean clean = Arrays.stream(sets).skip(1).allMatch(set -> set != 0);
    Symbols text = new Symbols();
    for (int row = 0; !clean && row < texts.symbols().size(); row++) {
      try {
        encode(texts.get(row, text), text);
      } catch (InvalidObjectException e) {
        throw e.at("item", row);
      }
    }
    return texts;
  }
}
