package io.sextant.internal.metric.sequence;

import io.sextant.internal.metric.text.Alphabet;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.SubstitutionMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/** Finds the letters of texts in a matrix, and refuses those that it lacks. */
final class MatrixLetters {
  private MatrixLetters() {}

  /** Returns where the matrix has each letter of {@code text}. */
  static int[] positions(SubstitutionMatrix matrix, String text) {
    int[] letters = Alphabet.codePoints(text);
    for (int i = 0; i < letters.length; i++) {
      int letter = letters[i];
      letters[i] = matrix.indexOf(letter);
      if (letters[i] < 0) {
        String shown =
            Character.isISOControl(letter)
                ? Character.getName(letter)
                : "'" + Character.toString(letter) + "'";
        throw new InvalidObjectException(
            ("holds " + shown + ", which the matrix lacks: it has " + matrix.letters())
                + ". Fix the text, or use a matrix with that letter");
      }
    }
    return letters;
  }

  /** Returns where the matrix has each symbol of an alphabet. */
  static int[] positions(SubstitutionMatrix matrix, Alphabet alphabet) {
    int[] positions = new int[alphabet.size()];
    for (int symbol = 1; symbol < positions.length; symbol++) {
      positions[symbol] = matrix.indexOf(alphabet.codePoint(symbol));
    }
    return positions;
  }

  /** Checks the alphabet that {@code items} were packed in. */
  static void check(SubstitutionMatrix matrix, Alphabet alphabet, List<? extends String> items) {
    for (int position : positions(matrix, alphabet)) {
      if (position < 0) {
        refuseTheFirstUnknownLetter(matrix, items);
      }
    }
  }

  /**
   * Returns a group for each letter of the matrix, numbered from 0. Letters share one if a chain of
   * {@code cheap} changes, in either direction, links them.
   */
  static int[] linked(SubstitutionMatrix matrix, DoublePredicate cheap) {
    int[] leaders = IntStream.range(0, matrix.letters().length()).toArray();
    for (int from = 0; from < leaders.length; from++) {
      for (int to = 0; to < leaders.length; to++) {
        int kept = leaders[from];
        int merged = leaders[to];
        if (kept != merged && cheap.test(matrix.cost(from, to))) {
          Arrays.setAll(leaders, letter -> leaders[letter] == merged ? kept : leaders[letter]);
        }
      }
    }
    int[] distinct = Arrays.stream(leaders).distinct().sorted().toArray();
    return Arrays.stream(leaders).map(leader -> Arrays.binarySearch(distinct, leader)).toArray();
  }

  private static void refuseTheFirstUnknownLetter(
      SubstitutionMatrix matrix, List<? extends String> items) {
    for (int row = 0; row < items.size(); row++) {
      try {
        positions(matrix, items.get(row));
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
    }
  }
}
