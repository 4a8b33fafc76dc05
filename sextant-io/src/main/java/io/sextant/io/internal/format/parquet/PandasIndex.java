package io.sextant.io.internal.format.parquet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/**
 * The labels of a frame's rows, as the JSON that pandas leaves in a Parquet footer describes them.
 *
 * @param columns the names of the index's levels
 * @param range the only level, if it is a {@code RangeIndex} other than the rows' plain numbers
 * @param json the description for a copy, which must store that range as a column
 */
public record PandasIndex(List<String> columns, @Nullable RangeIndex range, String json) {
  /** Labels that are not stored, since they go up in even steps. */
  public record RangeIndex(String name, long start, long step) {}

  /** The key of the description. */
  public static final String KEY = "pandas";

  private static final String UNNAMED = "__index_level_0__";

  /** Most frames have no index, and this finds that without loading the JSON library. */
  private static final Pattern NONE =
      Pattern.compile(
          "\\{\"index_columns\": \\[(\\{\"kind\": \"range\", \"name\": null, \"start\": 0, \"stop\": \\d+,"
              + " \"step\": 1})?]");

  /**
   * Reads a description, or the empty string.
   *
   * @param taken the names of the table's other columns
   */
  public static PandasIndex of(String json, long rows, List<String> taken) {
    return json.isEmpty() || NONE.matcher(json).lookingAt()
        ? new PandasIndex(List.of(), null, json)
        : new FrameJson(json).index(rows, taken);
  }

  private static final class FrameJson {
    private final String json;
    private final List<String> stored = new ArrayList<>();
    private final Map<String, String> range = new HashMap<>();

    /** Where the range's object lies in the text, and where the list of columns opens. */
    private int rangeStart;

    private int rangeEnd;
    private int columnsStart;

    FrameJson(String json) {
      this.json = json;
      try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
        parser.nextToken();
        // The frame's attributes follow these two keys, and need not be strict JSON.
        for (int found = 0; found < 2 && parser.nextName() != null; ) {
          String key = parser.currentName();
          boolean list = parser.nextToken() == JsonToken.START_ARRAY;
          if (list && key.equals("index_columns")) {
            readLevels(parser);
            found++;
          } else if (list && key.equals("columns")) {
            columnsStart = (int) parser.currentTokenLocation().getCharOffset() + 1;
            found++;
          }
          parser.skipChildren();
        }
      }
    }

    private void readLevels(JsonParser parser) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
          stored.add(parser.getString());
          continue;
        }
        rangeStart = (int) parser.currentTokenLocation().getCharOffset();
        for (String key; (key = parser.nextName()) != null; parser.skipChildren()) {
          if (parser.nextToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_NULL) {
            range.put(key, parser.getString());
          }
        }
        rangeEnd = (int) parser.currentTokenLocation().getCharOffset() + 1;
      }
    }

    PandasIndex index(long rows, List<String> taken) {
      long start = Long.parseLong(range.getOrDefault("start", "0"));
      long stop = Long.parseLong(range.getOrDefault("stop", "0"));
      long step = Long.parseLong(range.getOrDefault("step", "1"));
      String label = range.get("name");
      // As in pandas, a range is void if another program has changed the number of rows.
      if (range.isEmpty()
          || !stored.isEmpty()
          || Math.ceilDiv(stop - start, step) != rows
          || (label == null && start == 0 && step == 1)) {
        return new PandasIndex(stored, null, json);
      }
      String name = label == null || taken.contains(label) ? UNNAMED : label;
      String column =
          ("{\"name\": "
                  + (label == null ? "null" : quote(label))
                  + ", \"field_name\": "
                  + quote(name))
              + ", \"pandas_type\": \"int64\", \"numpy_type\": \"int64\", \"metadata\": null}, ";
      int shift = columnsStart < rangeStart ? column.length() : 0;
      StringBuilder changed = new StringBuilder(json).insert(columnsStart, column);
      changed.replace(rangeStart + shift, rangeEnd + shift, quote(name));
      return new PandasIndex(List.of(name), new RangeIndex(name, start, step), changed.toString());
    }

    private static String quote(String text) {
      StringBuilder quoted = new StringBuilder("\"");
      JsonStringEncoder.getInstance().quoteAsString(text, quoted);
      return quoted.append('"').toString();
    }
  }
}
