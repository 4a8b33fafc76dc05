package io.sextant.io.internal.record;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test of one cell, such as {@code population>=1000}. The value decides how cells are compared:
 * as numbers, as dates or moments, or else as keys are.
 *
 * @param text the whole condition as it was given
 * @param quoted whether the value stood in quotes, which makes it text
 */
public record Condition(String text, String column, String operator, String value, boolean quoted) {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\s*\"(?:[^\"]|\"\")*+\"\\s*|[^=<>]+?)(!=|<>|>=|<=|==|=|<|>)(.*)", Pattern.DOTALL);

  /** What a comparison returns for a cell that is not of the value's kind. */
  private static final int OTHER_KIND = Integer.MAX_VALUE;

  /** Reads a condition, or throws {@link IllegalArgumentException}. */
  public static Condition parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()
        || parts.group(1).isBlank()
        || parts.group(1).equals("!")
        || (parts.group(2).equals("=") && parts.group(3).matches("[<>]\\s*-?\\d.*"))) {
      throw new IllegalArgumentException(
          ("`where` takes C=V, C!=V, C>=V, C<=V, C>V or C<V, not " + InputErrors.quote(text))
              + "; in a shell, put it in quotes");
    }
    String value = parts.group(3).strip();
    boolean quoted =
        value.length() > 1
            && "\"'".indexOf(value.charAt(0)) >= 0
            && value.endsWith(value.substring(0, 1));
    String operator = parts.group(2).replace("<>", "!=").replace("==", "=");
    Condition condition =
        new Condition(
            text,
            parts.group(1).strip(),
            operator,
            quoted ? value.substring(1, value.length() - 1).strip() : value,
            quoted);
    condition.checkOrder();
    return condition;
  }

  /** As text, 1,000 and 31/01/2024 would sort in a way that nobody means. */
  private void checkOrder() {
    if (!orders()) {
      return;
    } else if (value.isEmpty()) {
      throw new IllegalArgumentException("`where` " + InputErrors.quote(text) + " lacks a value");
    }
    if (!quoted && CellOrder.looksTyped(value) && number(value) == null && moment(value) == null) {
      throw new IllegalArgumentException(
          ("`where` " + InputErrors.quote(text) + ": write a number as 1234.5 and a date as")
              + " 2024-01-31, or put the value in double quotes to compare it as text");
    }
  }

  private boolean orders() {
    return !operator.equals("=") && !operator.equals("!=");
  }

  /**
   * Returns the test for cells that have been through the rules for missing values. It throws
   * {@link IllegalArgumentException} for a cell that cannot be put in order with the value.
   */
  public Predicate<String> test(Cleaning cleaning) {
    if (value.isEmpty()) {
      return cell -> cell.isBlank() == operator.equals("=");
    }
    String key = key(value, cleaning);
    ToIntFunction<String> asText = cell -> Integer.signum(key(cell, cleaning).compareTo(key));
    ToIntFunction<String> typed = quoted ? null : typedComparison();
    return given -> {
      String cell = given.strip();
      if (cell.isEmpty()) {
        return false;
      }
      int order = (typed == null ? asText : typed).applyAsInt(cell);
      if (order == OTHER_KIND && orders()) {
        throw new IllegalArgumentException(
            (InputErrors.quote(cell)
                    + " is not "
                    + (moment(value) == null ? "a plain number" : "a date like 2024-01-31"))
                + (", as `where` "
                    + InputErrors.quote(text)
                    + " needs; fix it, or list it in `missing`"));
      }
      return holds(order);
    };
  }

  private boolean holds(int order) {
    return switch (operator) {
      case "=" -> order == 0;
      case "!=" -> order != 0;
      case ">=" -> order >= 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      default -> order < 0;
    };
  }

  private static String key(String cell, Cleaning cleaning) {
    return KeySpelling.cleaned(KeySpelling.of(cell), cleaning);
  }

  /** Returns how a cell compares with a value that is a number or a date, or null for text. */
  private @Nullable ToIntFunction<String> typedComparison() {
    BigDecimal number = number(value);
    // The code 007 is not 7.
    if (number != null && (orders() || !NumberText.hasLeadingZero(value))) {
      return cell -> {
        BigDecimal own = !orders() && NumberText.hasLeadingZero(cell) ? null : number(cell);
        return own == null ? OTHER_KIND : own.compareTo(number);
      };
    }
    LocalDateTime moment = moment(value);
    boolean wholeDay = !value.contains(":");
    return moment == null
        ? null
        : cell -> {
          LocalDateTime own = moment(cell);
          return own == null
              ? OTHER_KIND
              : Integer.signum(
                  (wholeDay ? own.toLocalDate().atStartOfDay() : own).compareTo(moment));
        };
  }

  private static @Nullable BigDecimal number(String text) {
    return CellOrder.number(text, NumberText.hasDecimalComma(text));
  }

  private static @Nullable LocalDateTime moment(String text) {
    return Character.isDigit(text.charAt(0)) ? CellOrder.moment(text) : null;
  }
}
