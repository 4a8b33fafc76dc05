package io.sextant.internal.storage;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** Unicode's full case folding, which is the same in every locale. */
public final class CaseFolding {
  private static final int DOTLESS_I = 'ı';

  private CaseFolding() {}

  /**
   * Returns {@code text} in a composed form that all its spellings in upper and lower case share.
   * It may be longer: {@code Straße} and {@code STRASSE} both give {@code strasse}.
   */
  public static String fold(String text) {
    if (isAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(text.length());
    // A letter at a time, or a sigma at the end of a word would keep its final form.
    Normalizer.normalize(text, Normalizer.Form.NFD)
        .codePoints()
        .forEach(letter -> folded.append(fold(letter)));
    return Normalizer.normalize(folded, Normalizer.Form.NFC);
  }

  /** The way through upper case joins variants such as ß and ss, but would wrongly join ı and i. */
  private static String fold(int letter) {
    String lower = Character.toString(Character.toLowerCase(letter));
    return letter == DOTLESS_I ? lower : lower.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /** Folds a text, or the texts among a record's fields. */
  @SuppressWarnings("unchecked") // Each case returns the kind that it was given.
  public static <T> T foldTexts(T object) {
    return switch (object) {
      case null -> throw new NullPointerException("a query or one of its fields is null");
      case String text -> (T) fold(text);
      case List<?> fields -> (T) fields.stream().map(CaseFolding::foldTexts).toList();
      default -> object;
    };
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }
}
