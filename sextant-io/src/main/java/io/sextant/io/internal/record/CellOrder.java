package io.sextant.io.internal.record;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.text.Collator;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Orders the cells of a column as numbers or as dates, if most of its values look like those, and
 * otherwise as text. A cell that does not fit the rest is refused, since any place for it would be
 * a guess.
 */
public final class CellOrder {
  /** Also amounts such as $1,200 or 15%, which must not pass for text. */
  private static final Pattern AMOUNT =
      Pattern.compile("[-+\u2212]?\\p{Sc}? ?[-+\u2212]?\\d[\\d.,' ]*+[\\p{Sc}%]?");

  private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+){2,}");
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4}([-/.])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3\\d{4}|\\d\\d?([-/])\\d\\d?\\4\\d\\d"
              + "|\\d\\d?[- ]\\p{L}{3,9}[- ]\\d{2,4}|\\p{L}{3,9}\\.? \\d\\d?,? \\d{4})([ T,].*)?");

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** What a column's different values look like. Parts of a column can be counted apart. */
  public record Census(long values, long dates, long amounts, boolean decimalComma)
      implements Serializable {
    /** The census of no values. */
    public static final Census NONE = new Census(0, 0, 0, false);

    /** Counts one value, which is stripped and not empty. */
    public static Census of(String value) {
      return new Census(
          1,
          DATE.matcher(value).matches() ? 1 : 0,
          isAmount(value) ? 1 : 0,
          NumberText.hasDecimalComma(value));
    }

    /** Adds the census of other values. */
    public Census plus(Census other) {
      return new Census(
          values + other.values,
          dates + other.dates,
          amounts + other.amounts,
          decimalComma || other.decimalComma);
    }
  }

  private final Function<String, @Nullable Comparable<?>> keyOf;
  private final String problem;

  /** Chooses the order of a column that has such values. */
  public CellOrder(Census census) {
    if (2 * census.dates >= census.values) {
      keyOf = CellOrder::moment;
      problem = " is not an ISO date, such as 2024-03-31 or 2024-03-31T14:30";
    } else if (2 * census.amounts >= census.values) {
      keyOf = cell -> number(cell, census.decimalComma);
      problem = " is not a plain number, with no unit or thousands separator";
    } else {
      Collator collator = Collator.getInstance(Locale.ROOT);
      collator.setStrength(Collator.SECONDARY);
      collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
      keyOf = cell -> collator.getCollationKey(withDigitsInOrder(cell));
      problem = "";
    }
  }

  /** Returns what a value is ordered by, or null if it does not fit the column. */
  @SuppressWarnings("unchecked") // All keys of one order have one class.
  public @Nullable Comparable<Object> key(String value) {
    return (Comparable<Object>) keyOf.apply(value);
  }

  /** Returns the message for a value that has no key. */
  public String refusal(String value) {
    return (InputErrors.quote(value) + problem)
        + ", so `prefer` cannot order it. Rewrite it, or name it in `missing`";
  }

  /** Says whether a cell is meant as a number or a date, in whatever spelling. */
  static boolean looksTyped(String cell) {
    return isAmount(cell) || DATE.matcher(cell).matches();
  }

  /**
   * Returns numbers that order as the cells do, and NaN for an empty cell.
   *
   * @param places names a cell's line or row
   */
  public static double[] ranks(List<String> cells, IntFunction<String> places)
      throws InputException {
    Map<String, Integer> firsts = new LinkedHashMap<>();
    int[] firstOf = new int[cells.size()];
    for (int i = 0; i < firstOf.length; i++) {
      String cell = cells.get(i).strip();
      firstOf[i] = cell.isEmpty() ? -1 : Objects.requireNonNullElse(firsts.putIfAbsent(cell, i), i);
    }
    double[] ranks = new double[firstOf.length];
    new CellOrder(firsts.keySet().stream().map(Census::of).reduce(Census.NONE, Census::plus))
        .rank(firsts, places, ranks);
    return Arrays.stream(firstOf)
        .mapToDouble(first -> first < 0 ? Double.NaN : ranks[first])
        .toArray();
  }

  private static boolean isAmount(String cell) {
    return (NumberText.looksNumeric(cell) || AMOUNT.matcher(cell).matches())
        && !VERSION.matcher(cell).matches();
  }

  /** Gives the first cell of each value its rank. Values with equal keys share one. */
  private void rank(Map<String, Integer> firsts, IntFunction<String> places, double[] ranks)
      throws InputException {
    List<Map.Entry<Comparable<Object>, Integer>> keyed = new ArrayList<>(firsts.size());
    for (Map.Entry<String, Integer> value : firsts.entrySet()) {
      Comparable<Object> key = key(value.getKey());
      if (key == null) {
        throw new InputException(places.apply(value.getValue()), refusal(value.getKey()));
      }
      keyed.add(Map.entry(key, value.getValue()));
    }
    keyed.sort(Comparator.comparing(Map.Entry::getKey));
    for (int i = 1, rank = 0; i < keyed.size(); i++) {
      rank += keyed.get(i).getKey().compareTo(keyed.get(i - 1).getKey()) == 0 ? 0 : 1;
      ranks[keyed.get(i).getValue()] = rank;
    }
  }

  /** Exact, since doubles would round long serial numbers and times in nanoseconds. */
  static @Nullable BigDecimal number(String cell, boolean decimalComma) {
    String plain = cell.replace('\u2212', '-');
    if (plain.regionMatches(true, plain.startsWith("-") ? 1 : 0, "inf", 0, 3)
        && NumberText.looksNumeric(cell)) {
      return BigDecimal.valueOf(plain.startsWith("-") ? -1 : 1, -Short.MAX_VALUE);
    }
    try {
      return Double.isNaN(NumberText.parse(cell, decimalComma))
          ? null
          : new BigDecimal(plain.replace(',', '.'));
    } catch (NumberFormatException _) {
      return null;
    }
  }

  /** A date is its midnight, and a time with no offset is in UTC. */
  static @Nullable LocalDateTime moment(String cell) {
    String iso = KeySpelling.of(cell.replace('/', '-'));
    try {
      return iso.indexOf('T') < 0 ? LocalDate.parse(iso).atStartOfDay() : LocalDateTime.parse(iso);
    } catch (DateTimeException _) {
      return null;
    }
  }

  /** Puts each run of digits after its length, so that v9 comes before v10. */
  private static String withDigitsInOrder(String cell) {
    return DIGITS
        .matcher(cell)
        .replaceAll(run -> {
          String digits = run.group().replaceFirst("^0+", "");
          return Integer.toString(10_000_000 + digits.length()) + digits;
        });
  }
}
