package io.sextant.io.internal.format.xlsx;

import io.sextant.io.internal.stream.NumberText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** A workbook's cells as text: what the user sees, as far as that loses no digit. */
final class SheetCells {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[[^]]*+]");
  private static final Pattern TIME_LETTERS = Pattern.compile("[ymdhs]");
  private static final Pattern ELAPSED = Pattern.compile("\\[(h++|m++|s++)]");

  /** As for {@code 007} and {@code 01234-5678}. */
  private static final Pattern MASK = Pattern.compile("0[-0]{0,30}0");

  /** The library gives a formula's error as it gives a formula's text. */
  private static final Set<String> ERRORS =
      Set.of(
          "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#SPILL!", "#CALC!");

  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /** The day number of the year 10000, where spreadsheets stop showing dates. */
  private static final int DAYS = 2_958_466;

  /** The day number of 1 March 1900. Excel counts a 29 February before it. */
  private static final int AFTER_FALSE_LEAP_DAY = 61;

  private enum Look {
    PLAIN,
    MASKED,
    DATE,
    ELAPSED
  }

  private record Style(Look look, String mask) {}

  private final boolean from1904;
  private final Map<Integer, Style> styles = new HashMap<>();

  SheetCells(boolean from1904) {
    this.from1904 = from1904;
  }

  /** An error is empty, since two cells that say #N/A are not alike. */
  String text(@Nullable Cell cell) {
    if (cell == null || cell.getType() == CellType.ERROR) {
      return "";
    }
    return switch (cell.getValue()) {
      case null -> "";
      case Boolean truth -> truth ? "TRUE" : "FALSE";
      case BigDecimal number -> shown(cell, number);
      case String text when cell.getType() == CellType.FORMULA && ERRORS.contains(text) -> "";
      case Object text -> unescape(text.toString());
    };
  }

  private static String unescape(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
        : text;
  }

  private String shown(Cell cell, BigDecimal number) {
    double value = number.doubleValue();
    // Some programs write whole numbers with more digits than a double keeps.
    String plain = number.scale() == 0 ? number.toString() : NumberText.format(value);
    Integer format = cell.getDataFormatId();
    if (format == null || value < 0) {
      return plain;
    }
    Style style = styles.computeIfAbsent(format, id -> styleOf(id, cell.getDataFormatString()));
    return switch (style.look()) {
      case PLAIN -> plain;
      case MASKED -> plain.chars().allMatch(Character::isDigit) ? fill(style.mask(), plain) : plain;
      case DATE -> value < DAYS ? date(value) : plain;
      case ELAPSED -> value < DAYS ? elapsed(value) : plain;
    };
  }

  private static Style styleOf(int id, @Nullable String format) {
    String code = Objects.requireNonNullElse(format, "").toLowerCase(Locale.ROOT);
    String mask = code.replace("\\-", "-").replace("\"-\"", "-");
    if (MASK.matcher(mask).matches()) {
      return new Style(Look.MASKED, mask);
    } else if (ELAPSED.matcher(code).find()) {
      return new Style(Look.ELAPSED, "");
    }
    boolean eastAsianDate = format == null && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58));
    boolean date =
        eastAsianDate || TIME_LETTERS.matcher(LITERALS.matcher(code).replaceAll("")).find();
    return new Style(date ? Look.DATE : Look.PLAIN, "");
  }

  /** Puts the digits in the mask's zeros from the right, and any that are left in front. */
  private static String fill(String mask, String digits) {
    char[] filled = mask.toCharArray();
    int left = digits.length();
    for (int i = filled.length - 1; i >= 0 && left > 0; i--) {
      if (filled[i] == '0') {
        filled[i] = digits.charAt(--left);
      }
    }
    return digits.substring(0, left) + new String(filled);
  }

  private String date(double days) {
    LocalDate zero =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, days < AFTER_FALSE_LEAP_DAY ? 31 : 30);
    LocalDateTime when = zero.atStartOfDay().plus(Duration.ofMillis(Math.round(days * DAY_MILLIS)));
    String time = DateTimeFormatter.ISO_LOCAL_TIME.format(when);
    if (days < 1) {
      return time;
    }
    return when.toLocalDate() + (when.toLocalTime().equals(LocalTime.MIDNIGHT) ? "" : " " + time);
  }

  private static String elapsed(double days) {
    Duration span = Duration.ofMillis(Math.round(days * DAY_MILLIS));
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(span));
    return span.toHours() + clock.substring(clock.indexOf(':'));
  }
}
