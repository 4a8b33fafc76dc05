package io.sextant.io.internal.format.text;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.SubstitutionMatrix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A substitution matrix in NCBI's layout: comment lines that start with {@code #}, a row of
 * letters, and a row of costs for each letter. Rows may start with their letter, and then come in
 * any order. Blanks, commas or semicolons separate the cells.
 */
public final class MatrixFile {
  private final String file;
  private final Row.Cursor lines;

  private MatrixFile(Input input) throws IOException {
    file = input.name();
    lines = new LineRows(input.text(), false);
  }

  public static SubstitutionMatrix read(Input input) throws IOException {
    MatrixFile matrix = new MatrixFile(input);
    String letters = matrix.readLetters();
    try {
      return SubstitutionMatrix.of(letters, matrix.readCosts(letters));
    } catch (IllegalArgumentException e) {
      throw new InputException(input.name(), String.valueOf(e.getMessage()));
    }
  }

  /** Passes over any title, to the first row that is single letters. */
  private String readLetters() throws IOException {
    for (Row row; (row = nextRow()) != null; ) {
      if (row.width() > 1
          && row.width() <= Limits.MATRIX_LETTERS
          && row.cells().stream().allMatch(cell -> cell.length() == 1)) {
        return String.join("", row.cells());
      }
    }
    throw new InputException(file, "a matrix must start with a row of its letters, like A C G T");
  }

  private double[][] readCosts(String letters) throws IOException {
    int size = letters.length();
    double[][] costs = new double[size][];
    int rows = 0;
    for (Row row; (row = nextRow()) != null; rows++) {
      boolean labelled = row.width() > size || !NumberText.looksNumeric(row.cell(0));
      int given = row.width() - (labelled ? 1 : 0);
      if (given != size) {
        throw error(row, "the row has " + given + " costs, but there are " + size + " letters");
      }
      int letter = !labelled ? rows : row.cell(0).length() == 1 ? letters.indexOf(row.cell(0)) : -1;
      if (letter < 0 || letter >= size || costs[letter] != null) {
        throw error(
            row, "each of the letters " + letters + " must have one row, and this is another");
      }
      costs[letter] = new double[size];
      for (int i = 0; i < size; i++) {
        String cell = row.cell(row.width() - size + i);
        costs[letter][i] = NumberText.parse(cell, NumberText.hasDecimalComma(cell));
        if (Double.isNaN(costs[letter][i])) {
          throw error(row, InputErrors.quote(cell) + " is not a finite number");
        }
      }
    }
    if (rows < size) {
      throw new InputException(file, "the matrix has " + size + " letters but " + rows + " rows");
    }
    return costs;
  }

  private @Nullable Row nextRow() throws IOException {
    for (Row row; (row = lines.next()) != null; ) {
      String text = row.cell(0).replace("\"", "").strip();
      // Where something else separates the cells, a comma between digits is a decimal mark.
      String separators = text.matches("[^;\\h]*") ? "," : "(?<!\\d),|,(?!\\d)|[;\\h]";
      List<String> cells = new ArrayList<>(List.of(text.split(separators, -1)));
      cells.removeIf(String::isEmpty);
      if (!cells.isEmpty() && !text.startsWith("#")) {
        return new Row(row.line(), cells);
      }
    }
    return null;
  }

  private InputException error(Row row, String problem) {
    return InputErrors.atLine(file, row.line(), problem);
  }
}
