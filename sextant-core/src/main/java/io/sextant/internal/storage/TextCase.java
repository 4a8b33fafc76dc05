package io.sextant.internal.storage;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What was done to the letter case of the texts of a saved index or model. Later queries and
 * objects need the same, or they would be measured against texts that they can never equal.
 */
public enum TextCase {
  AS_GIVEN(Map.of()),
  FOLDED(Map.of("type", "text", "ignore-case", "true")),
  FOLDED_FIELDS(Map.of("type", "fields", "ignore-case", "true")),
  UPPER(Map.of("type", "sequences"));

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> notes;

  TextCase(Map<String, String> notes) {
    this.notes = notes;
  }

  /** Returns the rule that the command line recorded in these notes. */
  public static TextCase of(Map<String, String> saved) {
    for (TextCase rule : List.of(FOLDED, FOLDED_FIELDS, UPPER)) {
      if (saved.entrySet().containsAll(rule.notes.entrySet())) {
        return rule;
      }
    }
    return AS_GIVEN;
  }

  /** Returns the notes that record this rule. */
  public Map<String, String> notes() {
    return notes;
  }

  @SuppressWarnings("unchecked") // A string stays a string.
  public <T> T apply(T object) {
    return switch (this) {
      case AS_GIVEN -> object;
      case FOLDED, FOLDED_FIELDS -> CaseFolding.foldTexts(object);
      case UPPER -> object instanceof String text ? (T) text.toUpperCase(Locale.ROOT) : object;
    };
  }

  /** Returns a view of objects that will not change, and none of which is null. */
  public <T> List<T> applyAll(List<T> objects) {
    if (this == AS_GIVEN) {
      return objects;
    }
    return new CompactList<>() {
      @Override
      public T get(int position) {
        return apply(objects.get(position));
      }

      @Override
      public int size() {
        return objects.size();
      }
    };
  }
}
