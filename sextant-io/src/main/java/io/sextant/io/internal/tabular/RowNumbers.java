package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.metric.VectorType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Makes a vector of a row's cells, each of which holds or spells a number or a list of them. */
public final class RowNumbers {
  /** From here on, a double does not hold every whole number. */
  public static final double EXACT_INTEGERS = 0x1p53;

  private final TableLayout layout;
  private final CellRules cells;
  private final Function<String, InputException> errors;

  /** {@code errors} makes the exception for a problem with the present row. */
  RowNumbers(TableLayout layout, Function<String, InputException> errors) {
    this.layout = layout;
    this.cells = layout.cells();
    this.errors = errors;
  }

  double[] vector(Row row, int[] columns) throws InputException {
    double[] vector = new double[columns.length];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = number(row, columns[i]);
      if (Double.isNaN(vector[i])) {
        return joinedLists(row, columns);
      }
    }
    return vector;
  }

  private double number(Row row, int column) throws InputException {
    if (cells.hasOwnSpellings() && cells.isEmpty(row, column)) {
      return Double.NaN;
    } else if (layout.guessed() && !row.isTyped() && NumberText.hasLeadingZero(row.cell(column))) {
      throw errors.apply(
          InputErrors.quote(row.cell(column))
              + " has a leading zero, so it may be text among the numbers. Say which with `metric`,"
              + " or choose the numbers with `column`");
    }
    double value = row.number(column, layout.decimalComma());
    if (Math.abs(value) >= EXACT_INTEGERS
        && !(row.value(column) instanceof Double || row.value(column) instanceof Float)) {
      checkExact(row.cell(column).strip(), value);
    }
    return value;
  }

  /** Returns the numbers of cells that each hold a number or a list of them. */
  private double[] joinedLists(Row row, int[] columns) throws InputException {
    double[] vector = {};
    for (int column : columns) {
      double[] part = numbers(row, column);
      vector = Arrays.copyOf(vector, vector.length + part.length);
      System.arraycopy(part, 0, vector, vector.length - part.length, part.length);
    }
    return vector;
  }

  private double[] numbers(Row row, int column) throws InputException {
    return switch (row.value(column)) {
      case double[] list -> list;
      case float[] list -> VectorType.FLOATS.toDoubles(list);
      case long[] list -> {
        double[] numbers = new double[list.length];
        for (int i = 0; i < list.length; i++) {
          numbers[i] = (double) list[i];
          if (Math.abs(numbers[i]) >= EXACT_INTEGERS) {
            checkExact(Long.toString(list[i]), numbers[i]);
          }
        }
        yield numbers;
      }
      case List<?> list ->
          numbers(row, list.stream().map(TypedCells::spell).toList(), column, false);
      case null, default -> {
        double number = number(row, column);
        if (!Double.isNaN(number)) {
          yield new double[] {number};
        }
        String cell = cells.text(row, column);
        List<String> items = VectorText.items(cell);
        if (items.contains("...")) {
          throw errors.apply(
              "the vector was printed with '...' in place of some numbers; save all of them");
        } else if (!items.isEmpty() || cell.equals("[]")) {
          yield numbers(row, items, column, true);
        }
        yield numbers(
            row, List.of(layout.decimalComma() ? withDecimalDot(cell) : cell), column, false);
      }
    };
  }

  private static String withDecimalDot(String cell) {
    return cell.contains(".") ? "" : cell.replace(',', '.');
  }

  /** Parses the items of a cell. A gap becomes NaN, which only the end of a series may hold. */
  private double[] numbers(Row row, List<String> items, int column, boolean gaps)
      throws InputException {
    double[] numbers = new double[items.size()];
    for (int i = 0; i < numbers.length; i++) {
      String item = items.get(i).strip();
      numbers[i] = NumberText.parse(item, false);
      if (Double.isNaN(numbers[i]) && !(gaps && VectorText.isGap(item))) {
        throw notANumber(row, column);
      } else if (Math.abs(numbers[i]) >= EXACT_INTEGERS) {
        checkExact(item, numbers[i]);
      }
    }
    return numbers;
  }

  /** Long serial numbers that round to one double would pass for equal. */
  private void checkExact(String cell, double value) throws InputException {
    if (cell.matches("[-+]?\\d+") && new BigDecimal(cell).compareTo(new BigDecimal(value)) != 0) {
      throw errors.apply(
          InputErrors.quote(cell)
              + " has more digits than a number keeps. Compare it as text, with `metric=levenshtein`, or add .0 to have it rounded");
    }
  }

  private InputException notANumber(Row row, int column) {
    String cell = row.cell(column);
    boolean badMarks = NumberText.looksNumeric(cell) && (cell.contains(",") || cell.contains("."));
    return errors.apply(
        (cell.isBlank() ? "the empty cell" : InputErrors.quote(cell))
            + " in column "
            + (column + 1)
            + (badMarks
                ? " is not a clear number. Use one decimal mark throughout, best a dot, and no"
                    + " thousands separators"
                : " is not a finite number. Fix it, or choose the numbers with `column`"));
  }
}
