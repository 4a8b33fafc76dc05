package io.sextant.internal.metric.scalar;

import io.sextant.metric.InvalidObjectException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates and timestamps of ISO 8601, and says what is wrong with any other text. */
final class IsoTimes {
  private static final int LONGEST_QUOTED = 40;

  /** Databases and spreadsheets write a blank for the T, and some a blank before the offset. */
  private static final Pattern ISO =
      Pattern.compile(
          """
          (?<year>\\d{4}) (?<dash>-?) (?<month>\\d\\d) \\k<dash> (?<day>\\d\\d)
          (?: [T\\ ] (?<hour>\\d\\d) : (?<minute>\\d\\d)
            (?: : (?<second>\\d\\d) (?: [.,] (?<fraction>\\d+) )? )?
            \\ ? (?: Z | UTC | (?<offset>[+-]\\d\\d (?: :? \\d\\d )? ) )?
          )?
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)(?:\\D.*)?");

  private IsoTimes() {}

  /**
   * Returns the whole microseconds since 1970. A date is its midnight, and a time with no offset is
   * in UTC.
   */
  static long micros(String text) {
    Matcher parts = ISO.matcher(text.strip());
    if (!parts.matches()) {
      throw refusal(
          text, cause(text.strip()) + "; write dates like 2024-03-31 or 2024-03-31T14:30");
    }
    try {
      LocalDate date =
          LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"));
      LocalTime time =
          LocalTime.of(number(parts, "hour"), number(parts, "minute"), number(parts, "second"));
      String offset = parts.group("offset");
      String fraction = parts.group("fraction");
      long seconds =
          date.toEpochSecond(time, offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
      return seconds * 1_000_000
          + (fraction == null ? 0 : Integer.parseInt(fraction + "00000", 0, 6, 10));
    } catch (DateTimeException e) {
      throw refusal(text, "is no real date or time (" + e.getMessage() + ")");
    }
  }

  private static int number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static String cause(String text) {
    Matcher local = YEAR_LAST.matcher(text);
    if (local.matches()) {
      int first = Integer.parseInt(local.group(1));
      int second = Integer.parseInt(local.group(2));
      if (local.group(3).length() == 2) {
        return "is ambiguous, since its year has two digits";
      }
      return Math.max(first, second) <= 12 && first != second
          ? "is ambiguous, since the day or the month may come first"
          : "has its year last, an order in which other dates are ambiguous";
    } else if (text.matches("-?\\d+(\\.\\d+)?")) {
      return "is a number, and may count years, a spreadsheet's days or seconds";
    } else if (text.matches("(?i)\\d{8}[T ]?\\d{4}.*")) {
      return "lacks its dashes and colons";
    }
    return text.matches("\\d{4}-\\d\\d") ? "has no day" : "is not an ISO date";
  }

  private static InvalidObjectException refusal(String text, String problem) {
    String shown = text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "…" : text;
    return new InvalidObjectException(
        "has '" + shown.replaceAll("\\p{Cc}", "?") + "' for a date, which " + problem);
  }
}
