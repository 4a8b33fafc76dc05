package io.sextant.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.ColumnBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One HTML page, built from top to bottom. Whatever text it is given stays text. It draws all the
 * points that it is given, so callers sample large data.
 *
 * {@snippet :
 * new Page("Map of", "words.txt")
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

  /** Adds a table of batches that have the same columns, with a blank row between them. */
  public Page table(ColumnBatch... parts) {
    List<String> names = parts[0].names();
    List<ColumnBatch> filled = Stream.of(parts).filter(part -> part.size() > 0).toList();
    body.open("div", "class", "scroll").open("table").open("tr");
    for (int column = 0; column < names.size(); column++) {
      // Each heading is aligned as its first cell is.
      boolean numeric = !filled.isEmpty() && filled.getFirst().get(column, 0) instanceof Number;
      cell("th", names.get(column).replace('_', ' '), numeric);
    }
    body.close("tr").text("\n");
    for (int part = 0; part < filled.size(); part++) {
      ColumnBatch rows = filled.get(part);
      if (part > 0) {
        row(names.size(), _ -> null);
      }
      IntStream.range(0, rows.size()).forEach(row -> row(names.size(), c -> rows.get(c, row)));
    }
    body.close("table").close("div");
    return this;
  }

  private void row(int width, IntFunction<@Nullable Object> cells) {
    body.open("tr");
    for (int column = 0; column < width; column++) {
      switch (cells.apply(column)) {
        case null -> cell("td", "", false);
        case Long whole -> cell("td", String.format(Locale.ROOT, "%,d", whole), true);
        case Double number -> cell("td", Markup.number(number), true);
        case Object text -> cell("td", Markup.cut(text.toString(), LONGEST_CELL), false);
      }
    }
    body.close("tr").text("\n");
  }

  /** Texts keep to the left, and numbers to the right. */
  private void cell(String tag, String text, boolean isNumber) {
    body.element(tag, text, isNumber ? new Object[0] : new Object[] {"class", "text"});
  }

  /** Writes the page in UTF-8, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    out.write((HEAD + body + "</html>\n").getBytes(UTF_8));
  }
}
