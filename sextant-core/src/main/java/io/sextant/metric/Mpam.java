package io.sextant.metric;

import java.util.List;

/**
 * The costs of Xu and Miranker, "A metric model of amino acid substitution", Bioinformatics 20
 * (2004), with the values of the GeDBIT library. Those have 4 for R and W, since the earlier 3
 * breaks the triangle inequality.
 */
final class Mpam {
  /** The table ends with X, and the letters after that share its costs. */
  static final String LETTERS = "ARNDCQEGHILKMFPSTWYVXBZU";

  private static final String DIGITS =
      """
      022232222222232225427
      202242222332242224437
      220242222332242225427
      222042222332342226427
      344404434344443337337
      222240222332242225437
      222242022332342226427
      222232202232242226427
      222242220332332225337
      233333323013222225327
      233343333103123324217
      222242222330242224437
      222342323212022224327
      344444443224204333127
      222232222232240225427
      222232222232232025427
      222232222222232205327
      545675665544435550457
      444434443324314434037
      232233223213222225307
      777777777777777777770
      """;

  private Mpam() {}

  static double[][] costs() {
    List<String> rows = DIGITS.lines().toList();
    int x = rows.size() - 1;
    double[][] costs = new double[LETTERS.length()][LETTERS.length()];
    for (int from = 0; from < costs.length; from++) {
      for (int to = 0; to < costs.length; to++) {
        costs[from][to] = rows.get(Math.min(from, x)).charAt(Math.min(to, x)) - '0';
      }
    }
    return costs;
  }
}
