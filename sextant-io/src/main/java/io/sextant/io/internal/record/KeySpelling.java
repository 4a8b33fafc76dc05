package io.sextant.io.internal.record;

import io.sextant.internal.text.Cleaning;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives one spelling to a key that programs write in several ways. */
public final class KeySpelling {
  /** 12.000 may be twelve thousand, and 1.10 is another version than 1.1, so those stay. */
  private static final Pattern WHOLE = Pattern.compile("(?![1-9]\\d{0,2}\\.000$)(-?\\d+)\\.0+");

  /** As R writes 1e+05 and Java 1.0E7. A code such as 1E5 is neither. */
  private static final Pattern EXPONENT =
      Pattern.compile("-?[1-9](?:(?:\\.\\d+)?[eE]\\+\\d\\d|\\.\\d+E\\d\\d?)");

  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
              + "(?: ?(?:Z|UTC|([-+]\\d\\d(?::?\\d\\d)?)))?");

  private KeySpelling() {}

  /** Returns a whole number in plain digits, a moment in UTC, and a midnight as its date. */
  public static String of(String key) {
    if (key.indexOf(':') > 0) {
      Matcher moment = MOMENT.matcher(key);
      return moment.matches() ? ofMoment(moment) : key;
    } else if (key.indexOf('.') > 0 || key.indexOf('+') > 0) {
      return ofNumber(key);
    }
    return switch (key) {
      case "True", "TRUE" -> "true";
      case "False", "FALSE" -> "false";
      default -> key;
    };
  }

  /** Composes a key, and cleans it if it has a letter: -1.5 must not become 15. */
  public static String cleaned(String key, Cleaning cleaning) {
    boolean cleans =
        !cleaning.isNone()
            && (cleaning.onlyFolds() || key.codePoints().anyMatch(Character::isLetter));
    return cleans ? cleaning.clean(key) : Normalizer.normalize(key, Normalizer.Form.NFC);
  }

  private static String ofNumber(String key) {
    Matcher whole = WHOLE.matcher(key);
    if (whole.matches()) {
      return whole.group(1).equals("-0") ? "0" : whole.group(1);
    }
    return EXPONENT.matcher(key).matches()
        ? new BigDecimal(key).stripTrailingZeros().toPlainString()
        : key;
  }

  private static String ofMoment(Matcher moment) {
    try {
      LocalDateTime when = LocalDateTime.parse(moment.group(1) + "T" + moment.group(2));
      if (moment.group(3) != null) {
        when = when.minusSeconds(ZoneOffset.of(moment.group(3)).getTotalSeconds());
      }
      return (when.toLocalTime().equals(LocalTime.MIDNIGHT) ? when.toLocalDate() : when).toString();
    } catch (DateTimeException _) {
      return moment.group();
    }
  }
}
