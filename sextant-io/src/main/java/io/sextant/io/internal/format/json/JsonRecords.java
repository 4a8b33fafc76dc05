package io.sextant.io.internal.format.json;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import java.io.IOException;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/** Finds the records in JSON text: one value after another, or the items of one array. */
final class JsonRecords {
  /** Makes cells of the value that starts at the current token. */
  interface CellReader {
    TypedCells read(JsonParser json, long line) throws InputException;
  }

  /** How text starts. */
  private enum Start {
    /** With one value, which may run on past the lines at hand. */
    ONE_VALUE,
    SEVERAL_VALUES,
    NOT_JSON
  }

  private final String file;
  private final JsonParser json;
  private final boolean inArray;
  private long lastLine;
  private boolean ended;

  JsonRecords(Input input, ReadOptions options) throws IOException {
    file = input.name();
    String head = input.head().strip();
    boolean namedJson = Compression.innerExtension(file).equals("json");
    // Elsewhere, an array of numbers or of words on the only line is one record.
    inArray =
        head.startsWith("[")
            && (namedJson || head.contains("\n") || head.substring(1).strip().startsWith("{"))
            && startOf(head) == Start.ONE_VALUE;
    if (inArray && options.toBeCopied) {
      throw new InputException(
          file, "records are removed from JSON Lines, not from one array; convert it: jq -c '.[]'");
    } else if (namedJson && head.startsWith("{") && startOf(head) == Start.ONE_VALUE) {
      throw new InputException(
          file,
          "it holds one JSON object, not a list of records. Take the list out, as with"
              + " jq -c '.data[]', or in pandas save with orient='records'");
    }
    json = JsonValues.parser(input.text());
  }

  /** Says whether lines that start with a bracket or a brace go on as JSON. */
  static boolean recognises(String head) {
    // An object shows enough, and a fault below it is then reported as one.
    return head.startsWith("{\"") || startOf(head) != Start.NOT_JSON;
  }

  private static Start startOf(String head) {
    int values = 0;
    try (JsonParser json = JsonValues.parser(new StringReader(head))) {
      while (values < 2 && json.nextToken() != null) {
        values++;
        json.skipChildren();
      }
    } catch (UnexpectedEndOfInputException _) {
      // The value runs on.
    } catch (JacksonException _) {
      return Start.NOT_JSON;
    }
    return values < 2 ? Start.ONE_VALUE : Start.SEVERAL_VALUES;
  }

  @Nullable Row next(CellReader body) throws IOException {
    long line = 0;
    try {
      if (!advance()) {
        return null;
      }
      line = json.currentTokenLocation().getLineNr();
      if (line == lastLine && !inArray) {
        throw InputErrors.atLine(file, line, "the line holds two JSON values; give each its own");
      }
      TypedCells cells = body.read(json, line);
      lastLine = json.currentTokenLocation().getLineNr();
      return new Row(line, lastLine, cells, Row.NO_QUOTES);
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw InputErrors.atLine(
          file, line > 0 ? line : json.currentLocation().getLineNr(), problem(e));
    }
  }

  private boolean advance() throws InputException {
    if (inArray && lastLine == 0 && !ended) {
      json.nextToken();
    }
    ended = ended || json.nextToken() == null || json.currentToken() == JsonToken.END_ARRAY;
    if (ended && json.nextToken() != null) {
      throw InputErrors.atLine(
          file, json.currentLocation().getLineNr(), "more follows the array of records");
    }
    return !ended;
  }

  private String problem(JacksonException fault) {
    if (fault instanceof StreamConstraintsException) {
      return ("the record passes a limit: " + Limits.NESTING + " levels of nesting, ")
          + (Limits.COLUMNS + " items in an array, or " + Limits.JSON_WORD_LENGTH)
          + " characters in a key or a number";
    } else if (fault instanceof UnexpectedEndOfInputException) {
      return "the file ends inside this JSON value; fix it, or copy the file again";
    }
    return ("this is not valid JSON near line " + json.currentLocation().getLineNr())
        + (", character " + json.currentLocation().getColumnNr())
        + ". Fix it, or read whole lines with `input_format=lines`";
  }
}
