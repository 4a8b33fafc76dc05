package io.sextant.io.internal.format.json;

import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.TextTableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** JSON Lines in UTF-8: an object for each row. */
public final class JsonLinesWriter extends TextTableWriter {
  private final List<String> columns;
  private final JsonGenerator json;
  private final SerializableString[] keys;
  private int filled;

  public JsonLinesWriter(OutputStream stream, List<String> columns) {
    super(stream);
    this.columns = columns;
    json =
        JsonFactory.builder()
            .rootValueSeparator("")
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build()
            .createGenerator(ObjectWriteContext.empty(), bytes);
    keys = columns.stream().map(SerializedString::new).toArray(SerializableString[]::new);
  }

  @Override
  public TableWriter text(String value) throws IOException {
    return write(() -> nextCell().writeString(value));
  }

  /** JSON has no dates, so those stay ISO text. A number keeps its spelling. */
  @Override
  public TableWriter typed(ColumnType type, String cell) throws IOException {
    return write(() -> writeTyped(nextCell(), type, cell));
  }

  /** Writes a cell that holds a value of {@code type}. */
  public static void writeTyped(JsonGenerator json, ColumnType type, String cell) {
    var _ =
        cell.isEmpty() && type.kind() != Header.Type.TEXT
            ? json.writeNull()
            : switch (type.kind()) {
              case TEXT, DATE, TIMESTAMP, INSTANT -> json.writeString(cell);
              case BOOLEAN -> json.writeBoolean(Boolean.parseBoolean(cell));
              case INTEGER, UNSIGNED, NUMBER, DECIMAL ->
                  cell.endsWith("Infinity") ? json.writeString(cell) : json.writeNumber(cell);
            };
  }

  @Override
  public TableWriter integer(long value) throws IOException {
    return write(() -> nextCell().writeNumber(value));
  }

  /** JSON has no number for infinity, but most languages make one of the text "Infinity". */
  @Override
  public TableWriter number(double value) throws IOException {
    return write(() -> writeNumber(nextCell(), value));
  }

  /** Writes a number as results spell it. JSON has no infinity, which becomes text. */
  public static void writeNumber(JsonGenerator json, double value) {
    if (Double.isNaN(value)) {
      json.writeNull();
    } else {
      String digits = NumberText.format(value);
      var _ = Double.isFinite(value) ? json.writeNumber(digits) : json.writeString(digits);
    }
  }

  @Override
  public TableWriter empty() throws IOException {
    return write(() -> nextCell().writeNull());
  }

  private JsonGenerator nextCell() {
    if (filled == 0) {
      json.writeStartObject();
    }
    return json.writeName(keys[filled++]);
  }

  @Override
  public void endRow() throws IOException {
    if (filled != keys.length) {
      throw new IllegalStateException("the row has " + filled + " of " + keys.length + " cells");
    }
    filled = 0;
    write(() -> json.writeEndObject().writeRaw('\n'));
  }

  @Override
  protected void drain() throws IOException {
    write(json::flush);
  }

  @Override
  protected TextTableWriter continuing(OutputStream stream) {
    return new JsonLinesWriter(stream, columns);
  }

  private TableWriter write(Runnable step) throws IOException {
    try {
      step.run();
      return this;
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }
}
