package io.sextant.internal.metric.sequence;

import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.SubstitutionMatrix;

/**
 * A matrix's letters as terms, with those that stand for each other at no cost taken as one. Two
 * different terms then always cost something.
 */
final class LetterGroups implements LetterFeatures.Terms {
  private final SubstitutionMatrix matrix;

  /** By position in the matrix. */
  private final int[] groups;

  /** Where the matrix has each symbol of the texts. */
  private final int[] positions;

  LetterGroups(SubstitutionMatrix matrix, int[] positions) {
    this.matrix = matrix;
    this.positions = positions;
    groups = MatrixLetters.linked(matrix, cost -> cost == 0);
  }

  /** Returns the least cost from one group to another, which is infinite if there is only one. */
  double leastCost() {
    double least = Double.POSITIVE_INFINITY;
    for (int from = 0; from < groups.length; from++) {
      for (int to = 0; to < groups.length; to++) {
        if (groups[from] != groups[to]) {
          least = Math.min(least, matrix.cost(from, to));
        }
      }
    }
    return least;
  }

  @Override
  public int kinds() {
    return groups.length;
  }

  @Override
  public void rename(Symbols text) {
    for (int i = 0; i < text.length; i++) {
      text.values[i] = groups[positions[text.values[i]]];
    }
  }

  @Override
  public void read(String query, Texts texts, Symbols out) {
    // A letter that no text has may still be in a group with one that they do have.
    int[] letters = MatrixLetters.positions(matrix, query);
    int[] terms = out.reserve(letters.length);
    for (int i = 0; i < letters.length; i++) {
      terms[i] = groups[letters[i]];
    }
    out.length = letters.length;
  }
}
