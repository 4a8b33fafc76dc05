package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.sextant.io.Source;
import io.sextant.table.Table;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * A request's JSON object, cut into the parts that the table layer reads: lists of items, as JSON
 * Lines, and settings.
 */
final class RequestBody {
  /** The names in a body are the client's, and must not pile up in a shared table. */
  static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(64).build())
          .build();

  /** The items of one list. */
  static final class Items {
    private final StringBuilder lines = new StringBuilder();

    /** The items as text, unless one is an object, an array or null. */
    @Nullable List<String> texts = new ArrayList<>();

    /** The keys of the first item, if it is an object. */
    final Set<String> firstKeys = new HashSet<>();

    int size;

    /** Returns the items as a file of JSON Lines, which messages call {@code name}. */
    Table asTable(String name) {
      return Table.of(Source.of(name, new ByteArrayInputStream(lines.toString().getBytes(UTF_8))));
    }
  }

  private final String text;
  private final Map<String, Items> lists = new HashMap<>();
  private final StringJoiner settings = new StringJoiner(",", "{", "}");

  /**
   * Parses a body, or throws a {@link Refusal}.
   *
   * @param checkSize is told the length of a list as it grows
   */
  RequestBody(
      ByteBuf body, List<String> listNames, List<String> settingNames, IntConsumer checkSize) {
    try {
      text = UTF_8.newDecoder().decode(body.nioBuffer()).toString();
    } catch (CharacterCodingException _) {
      throw Refusal.badRequest("the body is not UTF-8");
    }
    char[] letters = text.toCharArray();
    if (text.startsWith("\uFEFF")) {
      letters[0] = ' ';
    }
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), letters)) {
      require(json.nextToken() == JsonToken.START_OBJECT, "the body must be a JSON object");
      Set<String> seen = new HashSet<>();
      for (String name; (name = json.nextName()) != null; ) {
        json.nextToken();
        if (!listNames.contains(name) && !settingNames.contains(name)) {
          List<String> known = new ArrayList<>(listNames);
          known.addAll(settingNames);
          throw Refusal.badRequest(
              "this call takes no '" + name + "', only " + String.join(", ", known));
        }
        require(seen.add(name), "the body has a key twice");
        if (listNames.contains(name)) {
          require(json.currentToken() == JsonToken.START_ARRAY, name + " must be an array");
          lists.put(name, items(json, checkSize));
        } else {
          settings.add('"' + name + "\":" + rawValue(json, null));
        }
      }
      require(json.nextToken() == null, "more follows the body's JSON object");
    } catch (JacksonException e) {
      throw Refusal.badRequest("the body is not valid JSON: " + e.getOriginalMessage());
    }
  }

  private Items items(JsonParser json, IntConsumer checkSize) {
    Items items = new Items();
    for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; ) {
      checkSize.accept(++items.size);
      if (!token.isScalarValue() || token == JsonToken.VALUE_NULL) {
        items.texts = null;
      } else if (items.texts != null) {
        items.texts.add(json.getString());
      }
      // JSON has line breaks only between its tokens.
      String raw = rawValue(json, items.size == 1 ? items.firstKeys : null);
      items.lines.append(raw.replace('\n', ' ').replace('\r', ' ')).append('\n');
    }
    return items;
  }

  /** Passes over the value that has begun, and returns its text. An object's keys are collected. */
  private String rawValue(JsonParser json, @Nullable Set<String> keys) {
    int start = (int) json.currentTokenLocation().getCharOffset();
    if (json.currentToken().isScalarValue()) {
      json.finishToken();
    } else if (keys != null && json.currentToken() == JsonToken.START_OBJECT) {
      for (String key; (key = json.nextName()) != null; json.skipChildren()) {
        keys.add(key);
        json.nextToken();
      }
    } else {
      json.skipChildren();
    }
    return text.substring(start, (int) json.currentLocation().getCharOffset());
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw Refusal.badRequest(otherwise);
    }
  }

  @Nullable Items list(String name) {
    return lists.get(name);
  }

  /** Returns the members that are not lists, as a JSON object. */
  String settings() {
    return settings.toString();
  }
}
