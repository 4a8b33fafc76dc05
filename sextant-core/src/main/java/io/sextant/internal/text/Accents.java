package io.sextant.internal.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Transliterator;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the accents off letters. ICU is loaded only for a Latin letter that has no parts. */
final class Accents {
  /** In the other scripts a mark is a vowel or a tone, or makes another consonant. */
  private static final Set<UnicodeScript> ACCENTED =
      EnumSet.of(
          UnicodeScript.LATIN,
          UnicodeScript.GREEK,
          UnicodeScript.CYRILLIC,
          UnicodeScript.HEBREW,
          UnicodeScript.ARABIC);

  private static final Pattern NAME =
      Pattern.compile(
          "LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]|AE|OE)(?: WITH (?!SMALL).*)?");

  private static final Map<Integer, String> SPELLINGS = new ConcurrentHashMap<>();

  private Accents() {}

  /** Returns {@code text} without accents, in composed form. */
  static String strip(String text) {
    String parts = Normalizer.normalize(text, Normalizer.Form.NFD);
    StringBuilder plain = new StringBuilder(parts.length());
    boolean dropsMarks = false;
    for (int at = 0; at < parts.length(); ) {
      int letter = parts.codePointAt(at);
      at += Character.charCount(letter);
      if (letter < 128) {
        dropsMarks = Character.isLetter(letter);
        plain.append((char) letter);
      } else if (Character.getType(letter) != Character.NON_SPACING_MARK) {
        UnicodeScript script = UnicodeScript.of(letter);
        dropsMarks = ACCENTED.contains(script);
        if (script == UnicodeScript.LATIN) {
          plain.append(SPELLINGS.computeIfAbsent(letter, Accents::inAscii));
        } else {
          plain.appendCodePoint(letter);
        }
      } else if (!dropsMarks) {
        plain.appendCodePoint(letter);
      }
    }
    return Normalizer.normalize(plain, Normalizer.Form.NFC);
  }

  /** The names settle the common letters, and load ten times faster than the transliterator. */
  private static String inAscii(int letter) {
    Matcher name = NAME.matcher(String.valueOf(UCharacter.getName(letter)));
    if (name.matches()) {
      return name.group(1).equals("SMALL") ? name.group(2).toLowerCase(Locale.ROOT) : name.group(2);
    }
    return Transliterator.getInstance("Latin-ASCII").transliterate(Character.toString(letter));
  }
}
