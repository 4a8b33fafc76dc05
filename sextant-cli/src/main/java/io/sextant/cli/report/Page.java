package io.sextant.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.ColumnBatch;
import io.sextant.io.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * One HTML page, built from top to bottom. Whatever text it is given stays text. It draws all the
 * points that it is given, so callers sample large data.
 *
 * {@snippet :
 * new Page("Words")
 *     .paragraph("663,473 words under edit distance.")
 *     .figures(List.of(new Plot("Map", "x1", "x2", "").asMap().dots("", points)))
 *     .writeTo(stream);
 * }
 */
public final class Page {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #1f2933; background: #fff;
        max-width: 1180px; margin: 32px auto; padding: 0 20px; overflow-wrap: break-word }
      h1 { font-size: 26px; margin: 0 0 8px }
      h2 { font-size: 19px; margin: 32px 0 12px; border-bottom: 1px solid #d9dee4 }
      h3 { font-size: 15px; margin: 0 0 6px }
      .scroll { overflow-x: auto; margin: 16px 0 }
      table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
      th, td { padding: 4px 7px; text-align: right; border-bottom: 1px solid #e6e9ed }
      th { font-weight: normal; color: #52606d; vertical-align: bottom; border-color: #9aa5b1 }
      td { white-space: pre }
      .text { text-align: left } th:first-child, td:first-child { padding-left: 0 }
      pre { background: #f3f5f7; padding: 8px 12px; white-space: pre-wrap; font-size: 13px }
      .figures { display: grid; gap: 28px 36px; margin: 16px 0;
        grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)) }
      figure { margin: 0 }
      figcaption { font-size: 13px; color: #52606d; margin-top: 4px }
      svg { display: block; width: 100% }
      text { font-size: 12px; fill: #3e4c59; dominant-baseline: central }
      .middle { text-anchor: middle } .end { text-anchor: end } .label { pointer-events: none }
      .grid { stroke: #edf0f3 } .frame { fill: none; stroke: #9aa5b1 }
      .diagonal { stroke: #1f2933; stroke-dasharray: 5 4; pointer-events: none }
      circle, rect { fill: currentColor } .cloud { fill-opacity: .5 }
      circle:hover { fill-opacity: 1; stroke: #000; stroke-width: 2 }
      polyline { fill: none; stroke: currentColor; stroke-width: 2 }
      .legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin: 4px 0; padding: 0;
        list-style: none; font-size: 13px }
      .legend li::before { content: "● " } .legend span { color: #1f2933 }
      .c0 { color: #1769b0 } .c1 { color: #e07b00 } .c2 { color: #17915c } .c3 { color: #cc3340 }
      .c4 { color: #8657c2 } .c5 { color: #85552f } .c6 { color: #e06bb5 } .c7 { color: #5f6b76 }
      .c8 { color: #a8a500 } .c9 { color: #1fb5cc }
      </style>
      """;
  private static final int LONGEST_CELL = 120;

  private final Markup body = new Markup();

  /** Starts a page. */
  public Page(String subject, String file) {
    // Pages get passed on, so they name the file but not its folder.
    String title = subject + " " + Path.of(file).getFileName();
    body.element("title", title).element("h1", title).text("\n");
  }

  /** Starts a section. */
  public Page heading(String text) {
    body.element("h2", text).text("\n");
    return this;
  }

  /** Adds a paragraph. */
  public Page paragraph(String text) {
    body.element("p", text).text("\n");
    return this;
  }

  /** Adds text in letters of one width, such as a command. */
  public Page code(String text) {
    body.element("pre", text).text("\n");
    return this;
  }

  /** Adds figures, side by side where the window is wide enough. */
  public Page figures(List<? extends Figure> figures) {
    body.open("div", "class", "figures");
    figures.forEach(figure -> figure.writeTo(body));
    body.close("div");
    return this;
  }

  /** Adds a table of batches that have the same columns. A blank row parts each from the last. */
  public Page table(List<ColumnBatch> parts) throws IOException {
    body.open("div", "class", "scroll").open("table");
    List<String> columns = parts.getFirst().names();
    try (HtmlTable table = new HtmlTable(columns)) {
      for (ColumnBatch part : parts) {
        if (table.headed) {
          table.texts(Collections.nCopies(columns.size(), "")).endRow();
        }
        part.writeTo(table);
      }
    }
    return this;
  }

  /** Writes the page in UTF-8, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    out.write((HEAD + body + "</html>\n").getBytes(UTF_8));
  }

  private record Cell(String text, boolean isNumber) {}

  /** Texts keep to the left and numbers to the right, and each heading does as the first row. */
  private final class HtmlTable implements TableWriter {
    private final List<String> columns;
    private final List<Cell> row = new ArrayList<>();
    private boolean headed;

    HtmlTable(List<String> columns) {
      this.columns = columns;
    }

    private TableWriter add(String text, boolean isNumber) {
      row.add(new Cell(text, isNumber));
      return this;
    }

    @Override
    public TableWriter text(String value) {
      return add(Markup.cut(value, LONGEST_CELL), false);
    }

    @Override
    public TableWriter integer(long value) {
      return add(String.format(Locale.ROOT, "%,d", value), true);
    }

    @Override
    public TableWriter number(double value) {
      return add(Markup.number(value), true);
    }

    @Override
    public void endRow() {
      head();
      write("td", row);
      row.clear();
    }

    private void head() {
      if (!headed) {
        List<Cell> headings = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
          boolean isNumber = i < row.size() && row.get(i).isNumber;
          headings.add(new Cell(columns.get(i).replace('_', ' '), isNumber));
        }
        write("th", headings);
        headed = true;
      }
    }

    private void write(String tag, List<Cell> cells) {
      body.open("tr");
      for (Cell cell : cells) {
        body.element(
            tag, cell.text, cell.isNumber ? new Object[0] : new Object[] {"class", "text"});
      }
      body.close("tr").text("\n");
    }

    @Override
    public void close() {
      head();
      body.close("table").close("div");
    }
  }
}
