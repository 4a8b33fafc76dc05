package io.sextant.internal.text;

import java.text.Normalizer;
import java.util.Locale;

/** Unicode's full case folding, which is the same in every locale. */
final class CaseFolding {
  private static final int DOTLESS_I = 'ı';

  private CaseFolding() {}

  /**
   * Returns {@code text} in a composed form that all its spellings in upper and lower case share.
   * It may be longer: {@code Straße} and {@code STRASSE} both give {@code strasse}.
   */
  static String fold(String text) {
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

  static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }
}
