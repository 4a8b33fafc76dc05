package io.sextant.server;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.format.json.JsonLinesWriter;
import io.sextant.table.Matches;
import java.io.IOException;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes a search's rows as an array of hits for each query, with the cells of JSON Lines. */
final class HitWriter implements TableWriter {
  private static final List<String> QUERY_COLUMNS = List.of("query_id", "query");

  private final JsonGenerator json;
  private final Matches matches;
  private final boolean showsQuery;
  private List<String> names = List.of();
  private int column;
  private int rows;

  /** The queries whose arrays have been opened. */
  private int opened;

  private HitWriter(JsonGenerator json, Matches matches, boolean showsQuery) {
    this.json = json;
    this.matches = matches;
    this.showsQuery = showsQuery;
  }

  /** Unless it {@code showsQuery}, only an array's position tells which query it is for. */
  static void write(JsonGenerator json, Matches matches, boolean showsQuery) throws IOException {
    try (HitWriter writer = new HitWriter(json, matches, showsQuery)) {
      matches.rows().forEach(writer::write);
    }
  }

  private void write(ColumnBatch batch) throws IOException {
    names = batch.names();
    for (int row = 0; row < batch.size(); row++) {
      while (opened == 0 || matches.start(opened) == rows) {
        openNext();
      }
      json.writeStartObject();
      batch.writeRow(row, this);
    }
  }

  private void openNext() {
    if (opened++ > 0) {
      json.writeEndArray();
    }
    json.writeStartArray();
  }

  /** Writes the next column's name, unless that column is left out. */
  private boolean named() {
    String name = names.get(column++);
    boolean shown = showsQuery || !QUERY_COLUMNS.contains(name);
    if (shown) {
      json.writeName(name);
    }
    return shown;
  }

  @Override
  public TableWriter text(String value) {
    return typed(ColumnType.TEXT, value);
  }

  @Override
  public TableWriter typed(ColumnType type, String cell) {
    // Ids are always text: a client's parser may round a long integer, and a write may add a word.
    boolean isId = names.get(column).equals("match_id");
    if (named()) {
      JsonLinesWriter.writeTyped(json, isId ? ColumnType.TEXT : type, cell);
    }
    return this;
  }

  @Override
  public TableWriter integer(long value) {
    if (named()) {
      json.writeNumber(value);
    }
    return this;
  }

  @Override
  public TableWriter number(double value) {
    if (named()) {
      JsonLinesWriter.writeNumber(json, value);
    }
    return this;
  }

  @Override
  public TableWriter empty() {
    return number(Double.NaN);
  }

  @Override
  public void endRow() {
    json.writeEndObject();
    column = 0;
    rows++;
  }

  @Override
  public void close() {
    if (rows == matches.size()) {
      while (opened < matches.queries()) {
        openNext();
      }
      if (opened > 0) {
        json.writeEndArray();
      }
    }
  }
}
