package io.sextant.internal.metric.dna;

import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.InvalidObjectException;
import java.util.Arrays;
import java.util.List;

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

  /** Refuses a text that has a letter which is no code. */
  public static void check(String text) {
    for (int i = 0; i < text.length(); i++) {
      var _ = setAt(text, i);
    }
  }

  /**
   * Returns a sequence and then its reverse complement, in the same case. A pairs with U in a
   * sequence that has U but no T, and else with T. One with neither could be DNA or RNA, so it gets
   * a third strand, with U.
   */
  public static List<String> strands(String text) {
    check(text);
    boolean dna = text.indexOf('T') >= 0 || text.indexOf('t') >= 0;
    boolean rna = text.indexOf('U') >= 0 || text.indexOf('u') >= 0;
    char[] reversed = new char[text.length()];
    for (int i = 0; i < reversed.length; i++) {
      char code = text.charAt(i);
      // The bits of a set lie so that reversing them gives the complement.
      char partner =
          SETS[code] == GAP ? code : CODES.charAt((Integer.reverse(SETS[code]) >>> 28) - 1);
      reversed[reversed.length - 1 - i] = code >= 'a' ? Character.toLowerCase(partner) : partner;
    }
    String withT = new String(reversed);
    String withU = dna ? withT : withT.replace('T', 'U').replace('t', 'u');
    return rna || withU.equals(withT) ? List.of(text, withU) : List.of(text, withT, withU);
  }

  /** Throws a metric's refusal of a strand, unless that is the third: a matrix may lack U. */
  public static void allowRefusal(int strand, InvalidObjectException refusal) {
    if (strand < 2) {
      throw refusal;
    }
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
