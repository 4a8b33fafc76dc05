package io.sextant.table.spec;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A specification as JSON. It stands apart so that only its callers load the JSON library. */
final class SpecJson {
  private static final JsonFactory FACTORY = new JsonFactory();

  private SpecJson() {}

  static Spec read(String text) {
    Spec spec = Spec.empty();
    try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      UsageException.check(
          json.nextToken() == JsonToken.START_OBJECT, "the settings must be a JSON object");
      for (String name; (name = json.nextName()) != null; ) {
        Setting<?> setting = Setting.named(name);
        if (json.nextToken() == JsonToken.START_ARRAY && setting.isList()) {
          List<Object> items = new ArrayList<>();
          while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(setting.type.parse(setting.toString(), scalar(json, setting)));
          }
          spec = spec.put(setting, items);
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
          spec = spec.withText(setting, scalar(json, setting));
        }
      }
      UsageException.check(json.nextToken() == null, "more follows the settings' JSON object");
      return spec;
    } catch (JacksonException e) {
      throw new UsageException("the settings are not valid JSON: " + e.getOriginalMessage());
    }
  }

  private static String scalar(JsonParser json, Setting<?> setting) {
    UsageException.check(
        json.currentToken().isScalarValue(), setting + " takes no such array or object");
    return json.getString();
  }

  static String write(Spec spec) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      for (Setting<?> setting : spec.settings()) {
        write(json.writeName(setting.name()), spec.get(setting).orElseThrow());
      }
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, Object value) {
    switch (value) {
      case Boolean flag -> json.writeBoolean(flag);
      case Number number when Double.isFinite(number.doubleValue()) ->
          json.writeNumber(number.toString());
      case List<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(json, item));
        json.writeEndArray();
      }
      default -> json.writeString(ValueType.spell(value));
    }
  }
}
