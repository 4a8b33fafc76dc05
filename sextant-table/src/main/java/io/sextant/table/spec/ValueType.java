package io.sextant.table.spec;

import io.sextant.Plan;
import io.sextant.internal.metric.edit.Typos;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that a setting takes, and their spelling as text.
 *
 * @param item the class of the value, or of a list's items
 * @param splits whether commas separate a list's items in text
 * @param least the smallest number that is allowed
 * @param kilo what the suffix k multiplies a number by, or 0 if it takes no suffix
 */
record ValueType(Class<?> item, boolean isList, boolean splits, double least, int kilo) {
  private static final double ANY = Double.NEGATIVE_INFINITY;

  static ValueType of(Class<?> item) {
    return atLeast(item, ANY);
  }

  static ValueType atLeast(Class<?> item, double least) {
    return new ValueType(item, false, false, least, 0);
  }

  static ValueType repeated(Class<?> item) {
    return new ValueType(item, true, false, ANY, 0);
  }

  static ValueType commaSeparated(Class<?> item) {
    return new ValueType(item, true, true, ANY, 0);
  }

  static ValueType amount(int kilo) {
    return new ValueType(Long.class, false, false, 0, kilo);
  }

  List<String> choices() {
    if (!item.isEnum()) {
      return List.of();
    }
    // That plan starts from an embedding, which no setting can give.
    return Stream.of(item.getEnumConstants())
        .filter(choice -> choice != Plan.EMBEDDING)
        .map(ValueType::spell)
        .toList();
  }

  static String spell(Object value) {
    return value instanceof Enum<?> choice
        ? choice.name().toLowerCase(Locale.ROOT).replace('_', '-')
        : value.toString();
  }

  /** Refuses a number that is too small or NaN, and returns the value in the form that is kept. */
  Object checked(String setting, Object value) {
    if (value instanceof Number number && !(number.doubleValue() >= least)) {
      throw new UsageException(
          setting + (least == ANY ? " must be a number" : " must be at least " + (long) least));
    }
    return value instanceof List<?> list ? List.copyOf(list) : value;
  }

  /** Reads one item. */
  Object parse(String setting, String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (item == String.class) {
      return text;
    } else if (item == FieldSpec.class) {
      return FieldSpec.parse(text);
    } else if (item == Prefer.class) {
      return Prefer.parse(text);
    } else if (item.isEnum() || item == Boolean.class) {
      return choose(setting, text, word);
    }
    try {
      if (item == Charset.class) {
        return Charset.forName(text);
      } else if (item == Double.class) {
        return word.matches("inf(inity)?")
            ? Double.POSITIVE_INFINITY
            : new BigDecimal(word).doubleValue();
      }
      return item == Integer.class ? (Object) Integer.valueOf(word) : (Object) parseLong(word);
    } catch (IllegalArgumentException e) {
      throw new UsageException(setting + " takes " + example() + ", not '" + text + "'");
    }
  }

  private String example() {
    if (item == Charset.class) {
      return "an encoding such as UTF-8, windows-1252 or UTF-16LE";
    }
    return item == Double.class
        ? "a number"
        : kilo > 0 ? "an amount like 5000, 64k or 1.5g" : "a whole number";
  }

  private Object choose(String setting, String text, String word) {
    List<String> words = item.isEnum() ? choices() : List.of("false", "true");
    if (!words.contains(word)) {
      throw new UsageException(
          setting + " does not take '" + text + "'; " + Typos.advice(text, words));
    }
    return item.isEnum()
        ? Stream.of(item.getEnumConstants())
            .filter(choice -> spell(choice).equals(word))
            .findAny()
            .orElseThrow()
        : word.equals("true");
  }

  private long parseLong(String word) {
    Matcher parts =
        Pattern.compile("(\\d+(?:\\.\\d+)?) ?([kmgt])?" + (kilo == 1024 ? "(?:i?b)?" : ""))
            .matcher(word);
    if (kilo == 0 || !parts.matches()) {
      return Long.parseLong(word);
    }
    int power = parts.group(2) == null ? 0 : "kmgt".indexOf(parts.group(2)) + 1;
    BigDecimal amount =
        new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(kilo).pow(power));
    return amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }
}
