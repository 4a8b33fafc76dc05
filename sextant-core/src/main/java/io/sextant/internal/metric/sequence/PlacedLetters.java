package io.sextant.internal.metric.sequence;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import java.util.Optional;

/**
 * A text of a fixed length as the set of its letters' groups, by position and level. Each feature
 * that two texts do not share is a step between them.
 */
final class PlacedLetters implements Features<String> {
  /** The overlap filter keeps a table by feature, which must stay small beside the texts. */
  private static final int MOST_FEATURES = 1 << 22;

  private final Texts texts;
  private final LetterSteps steps;
  private final int size;

  private PlacedLetters(Texts texts, LetterSteps steps) {
    this.texts = texts;
    this.steps = steps;
    size = EqualLengths.of(texts) * steps.groups.length;
  }

  static Optional<Features<String>> of(Texts texts, LetterSteps steps) {
    boolean fit = (long) EqualLengths.of(texts) * steps.groupCount <= MOST_FEATURES;
    return fit ? Optional.of(new PlacedLetters(texts, steps)) : Optional.empty();
  }

  @Override
  public int count() {
    return EqualLengths.of(texts) * steps.groupCount;
  }

  @Override
  public int size(int row) {
    return size;
  }

  @Override
  public double bound(int querySize, int rowSize, int shared) {
    return (rowSize - shared) * steps.stepDistance;
  }

  @Override
  public Reader<String> newReader() {
    return new Reader<>() {
      private final Symbols letters = new Symbols();
      private final int[] features = new int[size];

      @Override
      public int readRow(int row) {
        steps.readRow(texts, row, letters);
        return list();
      }

      @Override
      public int readQuery(String query) {
        steps.readQuery(query, letters);
        return list();
      }

      @Override
      public int[] features() {
        return features;
      }

      private int list() {
        int count = 0;
        for (int[] groups : steps.groups) {
          for (int i = 0; i < letters.length; i++) {
            int letter = letters.values[i];
            features[count++] =
                letter == LetterSteps.FOREIGN ? UNSEEN : i * steps.groupCount + groups[letter];
          }
        }
        return count;
      }
    };
  }
}
