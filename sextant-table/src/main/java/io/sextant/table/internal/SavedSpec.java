package io.sextant.table.internal;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.Notes;
import io.sextant.io.internal.record.ReadRules;
import io.sextant.metric.DataType;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The settings that a saved index or model was made with, as its notes hold them. What describes
 * only one file, such as its delimiter, is not among them.
 *
 * @param name what messages call the index or model
 */
public record SavedSpec(String name, Map<String, String> notes) {
  /** Returns the type of the saved objects. */
  public DataType<?> type() {
    return DataType.named(notes.getOrDefault("type", ""))
        .orElseThrow(IllegalArgumentException::new);
  }

  /** Returns false if a column that both have by name lies at different positions in them. */
  public boolean pairsByPositionWith(SavedSpec other) {
    List<List<String>> own = ReadRules.of(notes).names();
    List<List<String>> theirs = ReadRules.of(other.notes).names();
    for (int field = 0; field < Math.min(own.size(), theirs.size()); field++) {
      List<String> names =
          theirs.get(field).stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
      for (int column = 0; column < own.get(field).size(); column++) {
        String name = own.get(field).get(column).toLowerCase(Locale.ROOT);
        if (names.contains(name) && (column >= names.size() || !names.get(column).equals(name))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the saved settings, but for the metric, which {@link MetricChoice} reads. */
  public Spec spec() {
    Spec spec = Spec.empty();
    for (Setting<?> setting :
        List.of(Setting.COLUMN, Setting.KEEP, Setting.ID, Setting.FRAGMENTS, Setting.AS)) {
      for (String value : Notes.list(notes, setting.name())) {
        spec = spec.withText(setting, value);
      }
    }
    // Only the models of release 0.1.0 keep this as a list. It is 0 if there are no fragments.
    String letters = notes.getOrDefault("fragments", "0");
    spec = letters.equals("0") ? spec : spec.withText(Setting.FRAGMENTS, letters);
    if (type() == DataType.BITS && !spec.has(Setting.AS)) {
      spec = spec.with(Setting.AS, BitEncoding.HEX);
    }
    Cleaning cleaning = Cleaning.ofReader(notes);
    return cleaning.isNone() ? spec : spec.with(Setting.CLEAN, List.copyOf(cleaning.steps()));
  }

  /** Returns {@code given} with the saved steps of cleaning, and refuses any others. */
  public Spec imposeCleaning(Spec given) {
    Cleaning asked = ReaderSpec.cleaning(given);
    Cleaning kept = Cleaning.ofReader(notes);
    Setting<?> named = given.has(Setting.CLEAN) ? Setting.CLEAN : Setting.IGNORE_CASE;
    String how = kept.isNone() ? "without " + named : "with `clean=" + kept + "`";
    UsageException.check(
        asked.isNone() || asked.agreesWith(kept),
        name + " was made " + how + "; leave out " + named + ", or make it again");
    return copy(spec(), Setting.CLEAN, given.without(Setting.CLEAN).without(Setting.IGNORE_CASE));
  }

  /** Returns {@code given} with the saved value of each of these settings that it lacks. */
  public Spec fillIn(Spec given, Setting<?>... settings) {
    Spec saved = spec();
    Spec filled = given;
    for (Setting<?> setting : settings) {
      filled = given.has(setting) ? filled : copy(saved, setting, filled);
    }
    return filled;
  }

  /** Returns {@code given} with the saved values of these settings, and refuses any other value. */
  public Spec impose(Spec given, Setting<?>... settings) {
    Spec saved = spec();
    Spec agreed = given;
    for (Setting<?> setting : settings) {
      String asked = spell(given, setting);
      String kept = spell(saved, setting);
      String how = kept.isEmpty() ? "without " + setting : "with " + setting + " " + kept;
      UsageException.check(
          asked.isEmpty() || asked.equalsIgnoreCase(kept),
          name + " was made " + how + "; leave out " + setting + ", or make it again");
      agreed = copy(saved, setting, agreed.without(setting));
    }
    return agreed;
  }

  private static <T> Spec copy(Spec from, Setting<T> setting, Spec to) {
    return to.copying(setting, from, setting);
  }

  private static String spell(Spec spec, Setting<?> setting) {
    return switch (spec.get(setting).orElse(null)) {
      case null -> "";
      case Boolean flag -> flag ? "true" : "";
      case List<?> items -> items.stream().map(String::valueOf).collect(Collectors.joining(","));
      case Object value -> value.toString();
    };
  }
}
