package io.sextant.duel;

import java.text.Normalizer;
import java.util.Map;
import java.util.function.BiPredicate;

/** Edits to a part of a text, and between ambiguity codes, straight from their definitions. */
public final class NaiveReads {
  /** Which edits count, and between which parts. */
  public enum Kind {
    INFIX,
    PREFIX,
    LEVENSHTEIN,
    OSA,
    DAMERAU,
    INDEL
  }

  public static final BiPredicate<Integer, Integer> EQUAL = Integer::equals;

  private static final Map<Character, String> BASES =
      Map.ofEntries(
          Map.entry('U', "T"),
          Map.entry('R', "AG"),
          Map.entry('Y', "CT"),
          Map.entry('S', "CG"),
          Map.entry('W', "AT"),
          Map.entry('K', "GT"),
          Map.entry('M', "AC"),
          Map.entry('B', "CGT"),
          Map.entry('D', "AGT"),
          Map.entry('H', "ACT"),
          Map.entry('V', "ACG"),
          Map.entry('N', "ACGT"),
          Map.entry('.', "-"));

  private static final boolean[][] SHARE = new boolean[128][128];

  static {
    for (char a = 0; a < SHARE.length; a++) {
      for (char b = 0; b < SHARE.length; b++) {
        String others = bases(b);
        SHARE[a][b] = bases(a).chars().anyMatch(base -> others.indexOf(base) >= 0);
      }
    }
  }

  public static final BiPredicate<Integer, Integer> SHARE_A_BASE = (a, b) -> SHARE[a][b];

  private NaiveReads() {}

  private static String bases(char code) {
    char upper = Character.toUpperCase(code);
    return BASES.getOrDefault(upper, String.valueOf(upper));
  }

  /** Fills the whole table, a row for each letter of the query. */
  public static double edits(
      Kind kind, BiPredicate<Integer, Integer> match, String query, String text) {
    int[] a = Normalizer.normalize(query, Normalizer.Form.NFC).codePoints().toArray();
    int[] b = Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().toArray();
    int[][] table = new int[a.length + 1][b.length + 1];
    int[] lastRowOf = new int[b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      int lastColumn = 0;
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          table[i][j] = kind == Kind.INFIX ? i : i + j;
          continue;
        }
        boolean same = match.test(a[i - 1], b[j - 1]);
        int best = table[i - 1][j - 1] + (same ? 0 : kind == Kind.INDEL ? 2 : 1);
        best = Math.min(best, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
        int gaps = (i - lastRowOf[j] - 1) + (j - lastColumn - 1);
        boolean swaps = kind == Kind.DAMERAU || (kind == Kind.OSA && gaps == 0);
        if (swaps && lastRowOf[j] > 0 && lastColumn > 0) {
          best = Math.min(best, table[lastRowOf[j] - 1][lastColumn - 1] + gaps + 1);
        }
        table[i][j] = best;
        if (same) {
          lastColumn = j;
          lastRowOf[j] = i;
        }
      }
    }
    int least = table[a.length][b.length];
    for (int j = 0; j < b.length && (kind == Kind.INFIX || kind == Kind.PREFIX); j++) {
      least = Math.min(least, table[a.length][j]);
    }
    return least;
  }

  /** Reverses a sequence, and gives each code the one whose bases pair with its own. */
  public static String reverseComplement(String text, char partnerOfA) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char code = text.charAt(i);
      int at = "ACGTURYSWKMBDHVN-.".indexOf(Character.toUpperCase(code));
      char partner = (partnerOfA + "GCAAYRSWMKVHDBN-.").charAt(at);
      out.append(Character.isLowerCase(code) ? Character.toLowerCase(partner) : partner);
    }
    return out.reverse().toString();
  }
}
