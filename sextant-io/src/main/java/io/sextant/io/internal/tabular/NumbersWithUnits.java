package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import java.util.List;
import java.util.regex.Pattern;

/** Columns that would make a vector but for units or gaps, and so must not pass for text. */
final class NumbersWithUnits {
  private static final Pattern AMOUNT =
      Pattern.compile("[-+\u2212(]?\\p{Sc}?[-\\h]?\\d[\\d.,'\\h]*+[%°)\\p{Sc}\\p{L}]{0,3}");

  private NumbersWithUnits() {}

  /** Refuses the {@code compared} columns if each holds mostly numbers, amounts or nothing. */
  static void refuse(String file, Columns columns, List<Row> rows, List<Integer> compared)
      throws InputException {
    if (!compared.stream().allMatch(column -> holdsAmounts(rows, column))
        || compared.stream()
            .noneMatch(column -> rows.stream().anyMatch(row -> isAmount(row.cell(column))))) {
      return;
    }
    for (int column : compared) {
      for (Row row : TableLayout.isNumeric(rows, column) ? List.<Row>of() : rows) {
        if (!NumberText.looksNumeric(row.cell(column))) {
          throw InputErrors.atLine(
              file,
              row.line(),
              (InputErrors.quote(row.cell(column))
                      + " in the column "
                      + InputErrors.quote(columns.name(column)))
                  + " is not a plain number. Fix the column, or compare the cells as text with `metric=levenshtein`");
        }
      }
    }
  }

  private static boolean holdsAmounts(List<Row> rows, int column) {
    List<String> filled =
        rows.stream()
            .map(row -> row.cell(column))
            .filter(cell -> !cell.isBlank() && !HeaderFinder.isMissing(cell))
            .toList();
    return 2 * filled.stream().filter(NumbersWithUnits::isAmount).count() >= filled.size();
  }

  private static boolean isAmount(String cell) {
    return NumberText.looksNumeric(cell) || AMOUNT.matcher(cell.strip()).matches();
  }
}
