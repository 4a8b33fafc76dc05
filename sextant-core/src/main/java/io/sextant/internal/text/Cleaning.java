package io.sextant.internal.text;

import io.sextant.internal.storage.CompactList;
import io.sextant.text.CleanStep;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What is done to texts before they are compared. A saved index or model keeps it in its notes,
 * since later queries and objects would otherwise meet texts that they can never equal. Cleaning a
 * text twice changes nothing, so a reader and an index may both do it.
 *
 * @param steps never holds {@link CleanStep#STANDARD}
 * @param keepsBlanks whether runs of blanks stay: in fragments, whose length is fixed, and in what
 *     release 0.1.0 saved
 * @param upper whether the texts are sequences, which end in upper case
 * @param spared the positions of the fields that stay as they are, such as dates; a lone text has 0
 */
public record Cleaning(
    Set<CleanStep> steps, boolean keepsBlanks, boolean upper, Set<Integer> spared) {
  public static final Cleaning NONE = of(List.of());

  /** A bit for each ASCII character from 0 to 63, and from 64 on, that is punctuation. */
  private static final long[] ASCII_PUNCTUATION = asciiPunctuation();

  public static Cleaning of(Collection<CleanStep> given) {
    Set<CleanStep> steps = EnumSet.noneOf(CleanStep.class);
    steps.addAll(given);
    if (steps.remove(CleanStep.STANDARD)) {
      Collections.addAll(steps, CleanStep.CASE, CleanStep.ACCENTS, CleanStep.PUNCTUATION);
    }
    return new Cleaning(Collections.unmodifiableSet(steps), false, false, Set.of());
  }

  /** Returns the steps that a reader was given, as these notes hold them. */
  public static Cleaning ofReader(Map<String, String> notes) {
    String names = notes.get("clean");
    if (names == null) {
      return Boolean.parseBoolean(notes.get("ignore-case"))
          ? of(List.of(CleanStep.CASE)).keepingBlanks()
          : NONE;
    }
    Set<CleanStep> steps = EnumSet.noneOf(CleanStep.class);
    for (String name : names.split(",", -1)) {
      steps.add(
          Arrays.stream(CleanStep.values())
              .filter(step -> step.toString().equals(name))
              .findAny()
              .orElseThrow(
                  () -> new IllegalArgumentException("unknown step of cleaning: " + name)));
    }
    String spared = notes.get("clean.spared");
    return new Cleaning(
        of(steps).steps,
        Boolean.parseBoolean(notes.get("clean.keeps-blanks")),
        false,
        spared == null
            ? Set.of()
            : Set.copyOf(Arrays.stream(spared.split(",", -1)).map(Integer::valueOf).toList()));
  }

  /** Returns what the objects of a saved index or model went through, if a reader made them. */
  public static Cleaning ofSaved(Map<String, String> notes) {
    return switch (notes.getOrDefault("type", "")) {
      case "text", "fields" -> ofReader(notes);
      case "sequences" -> ofReader(notes).forSequences();
      default -> NONE;
    };
  }

  public Cleaning keepingBlanks() {
    return steps.isEmpty() ? this : new Cleaning(steps, true, upper, spared);
  }

  public Cleaning sparing(Set<Integer> fields) {
    return new Cleaning(steps, keepsBlanks, upper, Set.copyOf(fields));
  }

  /** Returns this for sequences, whose case is settled by putting them in upper case. */
  public Cleaning forSequences() {
    return keepsBlanks && onlyFolds()
        ? new Cleaning(Set.of(), false, true, spared)
        : new Cleaning(steps, keepsBlanks, true, spared);
  }

  public boolean isNone() {
    return steps.isEmpty() && !upper;
  }

  /** Says whether there is no step but {@link CleanStep#CASE}. */
  public boolean onlyFolds() {
    return Set.of(CleanStep.CASE).containsAll(steps);
  }

  /** Says whether the two have the same steps. */
  public boolean agreesWith(Cleaning other) {
    return upper == other.upper
        && (steps.equals(other.steps) || (upper && onlyFolds() && other.onlyFolds()));
  }

  /** Returns the notes that {@link #ofReader} reads. */
  public Map<String, String> notes() {
    Map<String, String> notes = new HashMap<>();
    notes.put("ignore-case", Boolean.toString(steps.contains(CleanStep.CASE)));
    if (!steps.isEmpty()) {
      notes.put("clean", toString());
      notes.put("clean.keeps-blanks", Boolean.toString(keepsBlanks));
      if (!spared.isEmpty()) {
        notes.put(
            "clean.spared",
            String.join(",", spared.stream().sorted().map(String::valueOf).toList()));
      }
    }
    return notes;
  }

  /** Returns the notes that {@link #ofSaved} reads. */
  public Map<String, String> savedNotes() {
    if (isNone()) {
      return Map.of();
    }
    Map<String, String> notes = notes();
    notes.put("type", upper ? "sequences" : "text");
    return notes;
  }

  /** Cleans a text, or the texts among a record's fields. */
  @SuppressWarnings("unchecked") // Each case returns the kind that it was given.
  public <T> T apply(T object) {
    if (isNone()) {
      return object;
    }
    return switch (object) {
      case null -> throw new NullPointerException("a query or one of its fields is null");
      case String text -> spared.contains(0) ? object : (T) clean(text);
      case List<?> fields -> (T) cleanFields(fields);
      default -> object;
    };
  }

  private List<Object> cleanFields(List<?> fields) {
    Object[] parts = fields.toArray();
    for (int i = 0; i < parts.length; i++) {
      if (!spared.contains(i)) {
        parts[i] = parts[i] instanceof String text ? clean(text) : apply(parts[i]);
      }
    }
    return List.of(parts);
  }

  /** Returns a view of objects that will not change, and none of which is null. */
  public <T> List<T> applyAll(List<T> objects) {
    if (isNone()) {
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

  /** Says whether the steps leave nothing of a text. */
  public boolean empties(String text) {
    return !steps.isEmpty()
        && (text.isEmpty() || !Character.isLetterOrDigit(text.charAt(0)))
        && clean(text).isEmpty();
  }

  /** Cleans any text, such as a key. */
  public String clean(String text) {
    String clean = text;
    if (!steps.isEmpty() && CaseFolding.isAscii(text)) {
      clean = inWords(steps.contains(CleanStep.CASE) ? text.toLowerCase(Locale.ROOT) : text);
    } else if (!steps.isEmpty()) {
      // One step can make work for another, as when a dropped dot puts an accent on a letter.
      String before;
      do {
        before = clean;
        clean = steps.contains(CleanStep.CASE) ? CaseFolding.fold(clean) : clean;
        clean = steps.contains(CleanStep.ACCENTS) ? Accents.strip(clean) : clean;
        clean = Normalizer.normalize(inWords(clean), Normalizer.Form.NFC);
      } while (!onlyFolds() && !clean.equals(before));
    }
    return upper ? clean.toUpperCase(Locale.ROOT) : clean;
  }

  /** Takes the steps that concern punctuation, blanks and words. */
  private String inWords(String text) {
    if (keepsBlanks) {
      return text;
    }
    boolean dropsPunctuation = steps.contains(CleanStep.PUNCTUATION);
    char[] kept = new char[text.length()];
    int length = 0;
    boolean gap = false;
    for (int at = 0; at < text.length(); ) {
      int letter = text.codePointAt(at);
      at += Character.charCount(letter);
      if (isBlank(letter)) {
        gap = length > 0;
      } else if (!(dropsPunctuation && isDropped(letter))) {
        if (gap) {
          kept[length++] = ' ';
          gap = false;
        }
        length += Character.toChars(letter, kept, length);
      }
    }
    String words = new String(kept, 0, length);
    if (steps.contains(CleanStep.ORDER)) {
      String[] sorted = words.split(" ", -1);
      Arrays.sort(sorted);
      words = String.join(" ", sorted);
    }
    return steps.contains(CleanStep.BLANKS) ? words.replace(" ", "") : words;
  }

  private static boolean isBlank(int letter) {
    return (letter <= ' ' || letter >= 128)
        && (Character.isWhitespace(letter) || Character.isSpaceChar(letter) || letter == 0x85);
  }

  private static boolean isDropped(int letter) {
    return letter < 128
        ? (ASCII_PUNCTUATION[letter >> 6] >>> letter & 1) != 0
        : isPunctuation(letter);
  }

  private static long[] asciiPunctuation() {
    long[] bits = new long[2];
    for (int letter = 0; letter < 128; letter++) {
      bits[letter >> 6] |= isPunctuation(letter) ? 1L << letter : 0;
    }
    return bits;
  }

  private static boolean isPunctuation(int letter) {
    return switch (Character.getType(letter)) {
      case Character.CONNECTOR_PUNCTUATION,
          Character.DASH_PUNCTUATION,
          Character.START_PUNCTUATION,
          Character.END_PUNCTUATION,
          Character.INITIAL_QUOTE_PUNCTUATION,
          Character.FINAL_QUOTE_PUNCTUATION,
          Character.OTHER_PUNCTUATION ->
          true;
      // People type these for an apostrophe.
      default -> letter == '`' || letter == '´' || letter == 'ʼ';
    };
  }

  /** Returns the steps, with commas between. */
  @Override
  public String toString() {
    StringJoiner names = new StringJoiner(",");
    steps.forEach(step -> names.add(step.toString()));
    return names.toString();
  }
}
