package io.sextant.io.internal.format.xlsx;

import io.sextant.io.InputException;
import io.sextant.io.internal.format.xlsx.XlsxParts.Sheet;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Columns;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;

/** Opens a sheet of a workbook as a table. */
final class Xlsx {
  private static final int SIGNATURE_BYTES = 8;

  private Xlsx() {}

  static Records<?> open(Input input, ReadOptions options) throws IOException {
    byte[] start = Compression.peek(input.bytes(), SIGNATURE_BYTES);
    if (start.length == SIGNATURE_BYTES && ReadableWorkbook.isOLE2Header(start)) {
      throw new InputException(
          input.name(),
          "this is an old xls workbook, or has a password; save it as xlsx without one, or as CSV");
    } else if (start.length < SIGNATURE_BYTES || !ReadableWorkbook.isOOXMLZipHeader(start)) {
      throw new InputException(
          input.name(), "this is not an xlsx workbook; give its `input_format`, such as csv");
    }
    try {
      return openSheet(input, options);
    } catch (IOException | XMLStreamException | RuntimeException e) {
      throw explain(input.name(), e);
    }
  }

  private static Records<?> openSheet(Input input, ReadOptions options)
      throws IOException, XMLStreamException {
    String file = input.name();
    Path path = input.plainFile();
    FileChannel bytes = input.channel();
    XlsxParts parts = input.closing(new XlsxParts(file, bytes));
    parts.checkKind();
    List<Sheet> sheets = parts.sheets();
    parts.checkOthersThan(sheets);
    Sheet sheet = choose(file, parts, sheets, options);
    SheetSurvey survey = SheetSurvey.of(parts, sheet);

    boolean styled =
        parts.links(parts.workbook()).stream().anyMatch(l -> l.kind().equals("styles"));
    ReadingOptions reading = new ReadingOptions(styled, false);
    // The library takes a name, or else holds the packed bytes in memory. A pipe's copy has no
    // name.
    ReadableWorkbook workbook =
        input.closing(
            path == null
                ? new ReadableWorkbook(Channels.newInputStream(bytes.position(0)), reading)
                : new ReadableWorkbook(path.toFile(), reading));
    SheetRows rows = new SheetRows(file, workbook, sheet.position(), survey);
    Records<?> records = rows.open(options);
    if (options.toBeCopied) {
      int first = rows.firstRecord();
      new SheetCopier(file, parts, sheet, first, new int[0]).check();
      input.noteCopier(copier(sheet, first));
    }
    return records;
  }

  private static Copier copier(Sheet sheet, int firstRecord) {
    return (input, out, records, removed) -> {
      int[] rows = removed.stream().map(record -> (int) records.line(record)).toArray();
      try (XlsxParts parts = new XlsxParts(input.name(), input.channel())) {
        new SheetCopier(input.name(), parts, sheet, firstRecord, rows).copyTo(out);
      } catch (XMLStreamException e) {
        // The trial has read all the XML, so this is a failure to write.
        throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
      }
    };
  }

  private static Sheet choose(String file, XlsxParts parts, List<Sheet> sheets, ReadOptions options)
      throws IOException, XMLStreamException {
    String wanted = options.sheet;
    if (wanted != null) {
      List<Integer> named = ColumnNames.find(sheets.stream().map(Sheet::name).toList(), wanted);
      int number = wanted.matches("\\d{1,9}") ? Integer.parseInt(wanted) : 0;
      if (!named.isEmpty() || (number >= 1 && number <= sheets.size())) {
        return sheets.get(named.isEmpty() ? number - 1 : named.getFirst());
      } else if (!options.queries || sheets.size() > 1) {
        throw new InputException(
                file, "it has no sheet " + InputErrors.quote(wanted) + ", only " + list(sheets))
            .lackingColumnOf("`sheet`");
      }
    }
    List<Sheet> filled = new ArrayList<>();
    for (Sheet sheet : sheets) {
      if (sheet.visible() && SheetSurvey.hasData(parts, sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.size() > 1) {
      String option = options.queries ? "`right_sheet` or `query_sheet`" : "`sheet`";
      options.notes.accept(
          (file + ": only the first of the sheets " + list(filled))
              + (" is read; " + option + " chooses one"));
    }
    return (filled.isEmpty() ? sheets : filled).getFirst();
  }

  private static String list(List<Sheet> sheets) {
    return Columns.list(sheets.stream().map(Sheet::name).toList());
  }

  /** The libraries wrap our own refusals, and meet a damaged file with any unchecked exception. */
  static InputException explain(String file, Exception fault) {
    Throwable root = fault;
    while (!(root instanceof InputException) && root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof InputException known) {
      return known;
    }
    String detail = Objects.requireNonNullElse(root.getMessage(), "it is damaged");
    return new InputException(
        file,
        ("cannot read the workbook: " + detail.split("\\p{Cc}", 2)[0])
            + ". Save it again as an ordinary xlsx workbook, or as CSV");
  }
}
