package io.sextant.io.internal.format.xlsx;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.dhatim.fastexcel.reader.CellAddress;

/**
 * Changes a workbook's XML as the removal of rows from one sheet requires, or refuses. Whether it
 * refuses does not depend on which records go, so a trial that removes none shows it.
 */
final class SheetEdit {
  private static final List<String> FORMULAS =
      List.of(
          "f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula");

  private record Shared(String formula, CellAddress from) {}

  private final String file;
  private final SheetReferences references;
  private final Map<String, Shared> shared = new HashMap<>();
  private int row;

  SheetEdit(String file, SheetReferences references) {
    this.file = file;
    this.references = references;
  }

  /** Renumbers the sheet's next row, and returns whether it stays. */
  boolean row(XmlTree cells) throws InputException {
    row = cells.get("r").isEmpty() ? row + 1 : Integer.parseInt(cells.get("r"));
    int moved = references.moved(row);
    cells.set("r", Integer.toString(moved));
    for (int i = 0; i < cells.children.size(); i++) {
      XmlTree cell = cells.children.get(i);
      if (cell.name().equals("c")) {
        int column = cell.get("r").isEmpty() ? i : new CellAddress(cell.get("r")).getColumn();
        cell.set("r", new CellAddress(moved - 1, column).toString());
        for (XmlTree part : cell.children) {
          if (part.name().equals("f")) {
            formula(part, new CellAddress(row - 1, column));
          }
        }
      }
    }
    return !references.isRemoved(row);
  }

  private void formula(XmlTree formula, CellAddress at) throws InputException {
    // Cells that share a formula each get their own, since the one that holds it may go.
    if (formula.get("t").equals("shared")) {
      if (formula.text.isEmpty()) {
        Shared first = Objects.requireNonNull(shared.get(formula.get("si")), "a formula is lost");
        formula.text = references.copy(first.formula(), first.from(), at);
      } else {
        shared.put(formula.get("si"), new Shared(formula.text, at));
      }
      List.of("t", "si", "ref").forEach(attribute -> formula.set(attribute, ""));
    }
    String area = formula.get("ref");
    if (!references.isSteady(formula.text, row)
        || formula.get("t").equals("dataTable")
        || (!area.isEmpty() && spansRecords(area))) {
      throw refusal("the formula in " + at + " depends on other rows", "Paste it as a value");
    }
    formula.text = references.follow(formula.text, row, references.moved(row));
    formula.set("ref", area.isEmpty() ? "" : references.shrink(area));
  }

  private boolean spansRecords(String area) {
    int[] rows = SheetReferences.rowsOf(area);
    return rows[0] < rows[1] && references.reachesRecords(area);
  }

  /** Fits a setting, such as a filter, a link or a table, and returns whether any of it is left. */
  boolean setting(XmlTree setting) throws InputException {
    String areas = setting.get("ref") + setting.get("sqref");
    switch (setting.name()) {
      case "sheetViews" -> {
        return true;
      }
      case "controls", "oleObjects", "scenarios", "cellWatches", "sparklineGroups" ->
          throw refusal(
              "the sheet has " + setting.name() + " that are tied to rows", "Remove them");
      case "mergeCell" -> {
        if (spansRecords(areas)) {
          throw refusal("the merged cells " + areas + " span rows", "Unmerge them");
        }
      }
      case "table" -> {
        if (references.reachesRecords("A" + SheetReferences.rowsOf(areas)[0])) {
          throw refusal("the table " + areas + " starts among the records", "Move it away");
        }
      }
      case "hyperlink" -> check(setting.get("location"), 0, "the link in " + areas);
      case "rowBreaks" -> {
        for (XmlTree mark : setting.all("brk")) {
          int below = Integer.parseInt("0" + mark.get("id")) + 1;
          mark.set("id", Integer.toString(references.moved(below) - 1));
        }
      }
      default -> {}
    }
    for (XmlTree child : setting.children) {
      areas += child.name().equals("sqref") ? child.text : "";
    }
    return (areas.isEmpty() || fit(setting, areas)) && keepChildren(setting);
  }

  private boolean fit(XmlTree setting, String areas) throws InputException {
    String left = references.shrink(areas);
    if (left.isEmpty()) {
      return false;
    }
    for (String attribute : List.of("ref", "sqref")) {
      setting.set(attribute, setting.get(attribute).isEmpty() ? "" : left);
    }
    setting.all("sqref").forEach(list -> list.text = left);
    // A rule's formulas are written for its top left cell, and a table's for its first record.
    int header = setting.name().equals("table") ? 1 : 0;
    CellAddress from = SheetReferences.cornerOf(areas);
    CellAddress to = SheetReferences.cornerOf(left);
    for (String name : FORMULAS) {
      for (XmlTree formula : setting.all(name)) {
        int first = from.getRow() + 1 + header;
        check(formula.text, first, "a rule for the cells " + InputErrors.quote(areas));
        formula.text = references.follow(formula.text, first, to.getRow() + 1 + header);
        formula.text =
            references.copy(formula.text, from, new CellAddress(from.getRow(), to.getColumn()));
      }
    }
    return true;
  }

  /** A list that has lost all its entries must go too, or Excel calls the file damaged. */
  private boolean keepChildren(XmlTree list) throws InputException {
    int before = list.children.size();
    for (Iterator<XmlTree> children = list.children.iterator(); children.hasNext(); ) {
      if (!setting(children.next())) {
        children.remove();
      }
    }
    if (!list.get("count").isEmpty() && list.children.size() < before) {
      list.set("count", Integer.toString(list.children.size()));
    }
    return before == 0 || !list.children.isEmpty();
  }

  /** Fits the workbook's own names, such as the print area. The user's must not name records. */
  void names(XmlTree workbook) throws InputException {
    for (XmlTree name : workbook.all("definedName")) {
      if (name.get("name").startsWith("_xlnm.") || name.get("name").contains(".wvu.")) {
        name.text = references.shrinkIn(name.text);
      } else {
        check(name.text, 0, "the name " + InputErrors.quote(name.get("name")));
      }
    }
  }

  /** Refuses a drawing or a list of comments of the sheet, if it reaches the records. */
  void checkAttached(XmlTree part) throws InputException {
    for (XmlTree comment : part.all("comment")) {
      if (references.reachesRecords(comment.get("ref"))) {
        throw refusal(comment.get("ref") + " has a comment", "Remove it");
      }
    }
    for (XmlTree corner : part.all("from")) {
      for (XmlTree top : corner.all("row")) {
        if (references.reachesRecords("A" + (Integer.parseInt(top.text.strip()) + 1))) {
          throw refusal("a picture or a chart lies among the records", "Move it away");
        }
      }
    }
  }

  /** Says whether an element of another sheet, a chart or a pivot table may refer to cells. */
  static boolean mayRefer(String element) {
    return FORMULAS.contains(element) || List.of("worksheetSource", "hyperlink").contains(element);
  }

  /** Refuses such an element if it refers to the records. */
  void checkOutside(XmlTree element, String place) throws InputException {
    String sheet = "'" + element.get("sheet").replace("'", "''") + "'!";
    String source = element.get("name") + " " + sheet + element.get("ref");
    check(
        switch (element.name()) {
          case "worksheetSource" -> source;
          case "hyperlink" -> element.get("location");
          default -> element.children.isEmpty() ? element.text : element.children.getFirst().text;
        },
        0,
        place);
  }

  private void check(String formula, int formulaRow, String place) throws InputException {
    if (!references.isSteady(formula, formulaRow)) {
      throw refusal(
          place + " refers to the records, in " + InputErrors.quote(formula), "Remove that");
    }
  }

  InputException refusal(String problem, String remedy) {
    return new InputException(
        file,
        ("rows cannot be removed safely, since " + problem + ". " + remedy)
            + ", or save the sheet as CSV");
  }
}
