package io.sextant.io.internal.format.json;

import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.TypedCells;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Makes JSON's values into those of {@link TypedCells}. */
final class JsonValues {
  private static final int LONG_DIGITS = 18;
  private static final int EXACT_DIGITS = 15;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN.
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.RECORD_LENGTH)
                  .maxNameLength(Limits.JSON_WORD_LENGTH)
                  .maxNumberLength(Limits.JSON_WORD_LENGTH)
                  .build())
          .build();

  /** A fraction that keeps its spelling, so that the id 1.50 stays 1.50. */
  private static final class Fraction extends Number {
    private static final long serialVersionUID = 1;
    private final String text;

    Fraction(String text) {
      this.text = text;
    }

    @Override
    public double doubleValue() {
      return NumberText.parse(text, false);
    }

    @Override
    public float floatValue() {
      return (float) doubleValue();
    }

    @Override
    public long longValue() {
      return (long) doubleValue();
    }

    @Override
    public int intValue() {
      return (int) doubleValue();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private double[] numbers = new double[16];

  static JsonParser parser(Reader text) {
    return FACTORY.createParser(ObjectReadContext.empty(), text);
  }

  /** Reads the value that starts at the current token. An object stays JSON text. */
  @Nullable Object read(JsonParser json) {
    return switch (json.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_NUMBER_INT ->
          json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? json.getBigIntegerValue()
              : (Object) json.getLongValue();
      case VALUE_NUMBER_FLOAT -> {
        String text = json.getString();
        yield text.equals("NaN") ? null : new Fraction(text);
      }
      case START_OBJECT -> asText(json, false);
      case START_ARRAY ->
          json.nextToken() == JsonToken.START_OBJECT ? asText(json, true) : items(json);
      default -> json.getString();
    };
  }

  /** Reads the rest of an array. Those inside it are flattened, as for the points of a curve. */
  private Object items(JsonParser json) {
    List<@Nullable Object> mixed = null;
    int count = 0;
    int depth = 1;
    for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
      if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        depth += token == JsonToken.START_ARRAY ? 1 : -1;
        if (depth == 0) {
          return mixed == null ? Arrays.copyOf(numbers, count) : mixed;
        }
      } else if (count++ == Limits.COLUMNS) {
        throw new StreamConstraintsException("the array is too long");
      } else if (mixed == null && fitsDouble(json)) {
        numbers = count > numbers.length ? Arrays.copyOf(numbers, 2 * count) : numbers;
        numbers[count - 1] = token == JsonToken.VALUE_NULL ? Double.NaN : json.getDoubleValue();
      } else {
        if (mixed == null) {
          mixed = new ArrayList<>();
          for (int i = 0; i < count - 1; i++) {
            mixed.add(Double.isNaN(numbers[i]) ? null : numbers[i]);
          }
        }
        mixed.add(read(json));
      }
    }
  }

  /** Long serial numbers that round to one double would pass for equal. */
  private static boolean fitsDouble(JsonParser json) {
    return switch (json.currentToken()) {
      case VALUE_NULL, VALUE_NUMBER_FLOAT -> true;
      case VALUE_NUMBER_INT ->
          json.getStringLength() <= EXACT_DIGITS
              || (json.getStringLength() <= LONG_DIGITS
                  && (long) (double) json.getLongValue() == json.getLongValue());
      default -> false;
    };
  }

  /** Copies the object that starts here, or the rest of the array that it is the first item of. */
  private static String asText(JsonParser json, boolean inArray) {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      if (inArray) {
        copy.writeStartArray();
      }
      do {
        if (json.currentToken().isNumeric()) {
          copy.writeNumber(json.getString());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (!copy.streamWriteContext().inRoot() && json.nextToken() != null);
    }
    return text.toString();
  }
}
