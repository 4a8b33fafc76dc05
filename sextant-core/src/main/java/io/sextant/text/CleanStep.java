package io.sextant.text;

import java.util.Locale;

/**
 * A step that cleans text before it is compared. The order in which steps are given does not
 * matter. With any of them, each run of blanks becomes one space, and outer blanks go.
 */
public enum CleanStep {
  /** Unicode's full case folding, in every locale: {@code Straße} equals {@code STRASSE}. */
  CASE,
  /**
   * Drops the marks on Latin, Greek, Cyrillic, Hebrew and Arabic letters, and spells Latin letters
   * such as ø, ł and æ in ASCII. Other scripts keep their marks, which are part of their letters.
   */
  ACCENTS,
  /** Drops punctuation. Symbols such as + and $ stay. */
  PUNCTUATION,
  /** Sorts the words. */
  ORDER,
  /** Drops all blanks. */
  BLANKS,
  /** Short for {@link #CASE}, {@link #ACCENTS} and {@link #PUNCTUATION}. */
  STANDARD;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
