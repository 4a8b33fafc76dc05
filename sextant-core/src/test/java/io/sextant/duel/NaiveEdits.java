package io.sextant.duel;

import java.text.Normalizer;
import java.util.stream.IntStream;

/** The kin of Levenshtein distance, written straight from their definitions. */
public final class NaiveEdits {
  private NaiveEdits() {}

  /** The table of Lowrance and Wagner (1975), whose swaps may have gaps in both texts. */
  public static double damerau(String first, String second) {
    int[] a = letters(first);
    int[] b = letters(second);
    int[][] table = new int[a.length + 1][b.length + 1];
    int[] lastRowOf = new int[b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      int lastColumn = 0;
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          table[i][j] = i + j;
          continue;
        }
        int best = table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        best = Math.min(best, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
        int k = lastRowOf[j];
        if (k > 0 && lastColumn > 0) {
          best =
              Math.min(best, table[k - 1][lastColumn - 1] + (i - k - 1) + 1 + (j - lastColumn - 1));
        }
        table[i][j] = best;
        if (a[i - 1] == b[j - 1]) {
          lastColumn = j;
          lastRowOf[j] = i;
        }
      }
    }
    return table[a.length][b.length];
  }

  /** The letters outside a longest common subsequence. */
  public static double indel(String first, String second) {
    int[] a = letters(first);
    int[] b = letters(second);
    int[][] common = new int[a.length + 1][b.length + 1];
    for (int i = 1; i <= a.length; i++) {
      for (int j = 1; j <= b.length; j++) {
        common[i][j] =
            a[i - 1] == b[j - 1]
                ? common[i - 1][j - 1] + 1
                : Math.max(common[i - 1][j], common[i][j - 1]);
      }
    }
    return a.length + b.length - 2 * common[a.length][b.length];
  }

  public static double normalizedLevenshtein(String a, String b) {
    int longer = Math.max(letters(a).length, letters(b).length);
    return longer == 0 ? 0 : Naive.levenshtein(a, b) / longer;
  }

  /** The textbook's loops, and its formula in exact fractions. */
  public static double jaroWinkler(String first, String second) {
    int[] a = letters(first);
    int[] b = letters(second);
    int window = Math.max(0, Math.max(a.length, b.length) / 2 - 1);
    boolean[] inA = new boolean[a.length];
    boolean[] inB = new boolean[b.length];
    for (int i = 0; i < a.length; i++) {
      for (int j = Math.max(0, i - window); j < b.length && j <= i + window && !inA[i]; j++) {
        if (!inB[j] && a[i] == b[j]) {
          inA[i] = true;
          inB[j] = true;
        }
      }
    }
    int[] ofA = IntStream.range(0, a.length).filter(i -> inA[i]).map(i -> a[i]).toArray();
    int[] ofB = IntStream.range(0, b.length).filter(j -> inB[j]).map(j -> b[j]).toArray();
    long m = ofA.length;
    if (m == 0) {
      return a.length + b.length == 0 ? 0 : 1;
    }
    long t = IntStream.range(0, ofA.length).filter(i -> ofA[i] != ofB[i]).count() / 2;
    long under = 3 * m * a.length * b.length;
    long over = m * m * b.length + m * m * a.length + (m - t) * a.length * b.length;
    int prefix = 0;
    while (10 * over > 7 * under && prefix < Math.min(4, m) && a[prefix] == b[prefix]) {
      prefix++;
    }
    return (double) (10 * under - (10 * over + prefix * (under - over))) / (10 * under);
  }

  /** The whole table, where {@code letters} names the rows and columns of {@code costs}. */
  public static double weighted(
      String a, String b, String letters, double[][] costs, double delete, double insert) {
    int[] from = a.chars().map(c -> letters.indexOf(Character.toUpperCase(c))).toArray();
    int[] to = b.chars().map(c -> letters.indexOf(Character.toUpperCase(c))).toArray();
    double[][] table = new double[from.length + 1][to.length + 1];
    for (int i = 0; i <= from.length; i++) {
      for (int j = i == 0 ? 1 : 0; j <= to.length; j++) {
        double best = i > 0 ? table[i - 1][j] + delete : Double.POSITIVE_INFINITY;
        if (j > 0) {
          best = Math.min(best, table[i][j - 1] + insert);
        }
        if (i > 0 && j > 0) {
          best = Math.min(best, table[i - 1][j - 1] + costs[from[i - 1]][to[j - 1]]);
        }
        table[i][j] = best;
      }
    }
    return table[from.length][to.length];
  }

  private static int[] letters(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().toArray();
  }
}
