package io.sextant.internal.metric.sequence;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.key.DigitKeys;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.function.Function;

/** Packs and checks texts of one length, for metrics that compare them position by position. */
public final class EqualLengths {
  private EqualLengths() {}

  /** Packs texts of one length, so that row {@code i} starts at {@code i} times that length. */
  public static Texts pack(List<? extends String> items, Workers workers) {
    Texts texts = Texts.pack(items, workers);
    for (int row = 1; row < items.size(); row++) {
      if (texts.symbols().length(row) != of(texts)) {
        throw mismatch(texts.symbols().length(row), of(texts)).at("item", row);
      }
    }
    return texts;
  }

  /** Returns a store whose filters count {@code steps}, and whose distance takes {@code nanos}. */
  static TextStore store(
      Texts texts, Function<Texts, Scorer<String>> scorers, LetterSteps steps, double nanos) {
    return new TextStore(
        texts,
        scorers,
        rows -> PlacedLetters.of(rows, steps),
        rows -> new DigitKeys<>(new LetterDigits(rows, steps), rows.symbols().size()),
        nanos);
  }

  /** Returns the length of every text. */
  public static int of(Texts texts) {
    return texts.symbols().size() == 0 ? 0 : texts.symbols().length(0);
  }

  /** Checks a query's length. An empty store accepts any length. */
  public static void check(int length, Texts texts) {
    if (texts.symbols().size() > 0) {
      check(length, of(texts));
    }
  }

  public static void check(int length, int expected) {
    if (length != expected) {
      throw mismatch(length, expected);
    }
  }

  private static InvalidObjectException mismatch(int length, int expected) {
    return new InvalidObjectException(
        ("has length " + length + " where others have " + expected)
            + ", but this metric compares position by position. Cut the texts into fragments of"
            + " one length, or use levenshtein");
  }
}
