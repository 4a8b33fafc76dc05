package io.sextant.io.internal.format.xlsx;

import io.sextant.io.internal.stream.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;

/**
 * What a pass over a sheet shows before its cells are read: which columns are filled, and whether
 * the library can read it in bounded time and memory.
 */
final class SheetSurvey {
  /** The filled columns, from 0, run from here up to but not including {@link #end}. */
  int start = Limits.SHEET_COLUMNS;

  int end;

  /** By column, the first row with a formula that no spreadsheet program has worked out yet. */
  final Map<Integer, Integer> uncalculated = new HashMap<>();

  private int row;
  private int column;
  private int cellsInRow;
  private boolean holdsFormulaText;
  private boolean holdsSharedText;
  private long sharedTexts;
  private boolean awaitsValue;
  private boolean inValue;
  private long arrayFormulas;
  private long arrayChecks;

  private SheetSurvey() {}

  static SheetSurvey of(XlsxParts parts, XlsxParts.Sheet sheet)
      throws IOException, XMLStreamException {
    SheetSurvey survey = new SheetSurvey().pass(parts, sheet, true);
    // The library would make up empty texts, as many as a cell's number asks for.
    require(survey.sharedTexts <= new SharedTexts(parts).count(), "a cell's text is missing");
    return survey;
  }

  static boolean hasData(XlsxParts parts, XlsxParts.Sheet sheet)
      throws IOException, XMLStreamException {
    return new SheetSurvey().pass(parts, sheet, false).end > 0;
  }

  private SheetSurvey pass(XlsxParts parts, XlsxParts.Sheet sheet, boolean whole)
      throws IOException, XMLStreamException {
    try (InputStream in = parts.open(sheet.part())) {
      XMLStreamReader xml = XmlTree.open(in);
      String namespace = xml.getNamespaceURI();
      for (int depth = 1; xml.hasNext() && (whole || end == 0); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          require(++depth <= Limits.NESTING, "its XML nests too deep");
          if (xml.getNamespaceURI().equals(namespace)) {
            startElement(xml);
          }
        } else if (xml.isEndElement()) {
          depth--;
          inValue = false;
          if (awaitsValue && xml.getLocalName().equals("c")) {
            uncalculated.putIfAbsent(column, row);
            fill();
          }
        } else if (inValue) {
          if (holdsSharedText) {
            sharedTexts = Math.max(sharedTexts, Long.parseLong(xml.getText().strip()) + 1);
          }
          fill();
        }
      }
    }
    return this;
  }

  private void startElement(XMLStreamReader xml) throws XMLStreamException {
    switch (xml.getLocalName()) {
      case "row" -> startRow(xml.getAttributeValue(null, "r"));
      case "c" -> startCell(xml.getAttributeValue(null, "r"), xml.getAttributeValue(null, "t"));
      case "f" -> {
        awaitsValue = true;
        arrayFormulas += "array".equals(xml.getAttributeValue(null, "t")) ? 1 : 0;
      }
      case "v", "t" -> {
        inValue = true;
        awaitsValue &= !holdsFormulaText; // Only text can be worked out to be empty.
      }
      default -> {}
    }
  }

  private void startRow(@Nullable String number) throws XMLStreamException {
    int next = number == null ? row + 1 : Integer.parseInt(number);
    require(next > row && next <= Limits.SHEET_ROWS, "its rows are out of order, or too many");
    row = next;
    column = -1;
    cellsInRow = 0;
  }

  private void startCell(@Nullable String address, @Nullable String type)
      throws XMLStreamException {
    // The library places a cell that has no address by counting.
    int next = address == null ? cellsInRow : new CellAddress(address).getColumn();
    require(
        next > column && next < Limits.SHEET_COLUMNS, "its cells are out of order, or too many");
    require(!"d".equals(type), "it has dates in the strict form of xlsx");
    // The library looks for every cell in each array formula above it.
    arrayChecks += arrayFormulas;
    require(arrayChecks <= Limits.ARRAY_FORMULA_CHECKS, "it has too many array formulas");
    column = next;
    cellsInRow++;
    holdsSharedText = "s".equals(type);
    holdsFormulaText = "str".equals(type);
  }

  private void fill() {
    start = Math.min(start, column);
    end = Math.max(end, column + 1);
    awaitsValue = false;
  }

  private static void require(boolean holds, String problem) throws XMLStreamException {
    if (!holds) {
      throw new XMLStreamException(problem);
    }
  }
}
