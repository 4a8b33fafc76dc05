package io.sextant.table.spec;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to compare and what to find: a value for any of the {@linkplain Setting settings}. It is
 * immutable, and each method that sets something returns a copy.
 *
 * {@snippet :
 * Spec spec = Spec.empty().column("name").same("city").within(2).with(Setting.IGNORE_CASE, true);
 * }
 */
public final class Spec implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Spec EMPTY = new Spec(Map.of());

  private final transient Map<Setting<?>, Object> values;

  private Spec(Map<Setting<?>, Object> values) {
    this.values = values;
  }

  /** Returns the specification in which every setting has its default. */
  public static Spec empty() {
    return EMPTY;
  }

  /** Sets a value, or throws {@link UsageException} if the setting never takes it. */
  public <T> Spec with(Setting<T> setting, T value) {
    return put(setting, value);
  }

  /** Sets a value that is spelled as on the command line. For a list, it adds to the items. */
  public Spec withText(Setting<?> setting, String text) {
    if (!setting.isList()) {
      return put(setting, setting.type.parse(setting.toString(), text));
    }
    List<Object> items = new ArrayList<>((List<?>) values.getOrDefault(setting, List.of()));
    for (String item : setting.type.splits() ? text.split(",", -1) : new String[] {text}) {
      if (!item.isEmpty() || !setting.type.splits()) {
        items.add(setting.type.parse(setting.toString(), item));
      }
    }
    return put(setting, items);
  }

  /** Sets {@code target} to the value that {@code other} has for {@code source}, if it has one. */
  public <T> Spec copying(Setting<T> target, Spec other, Setting<T> source) {
    return other.get(source).map(value -> with(target, value)).orElse(this);
  }

  /** Gives a setting its default again. */
  public Spec without(Setting<?> setting) {
    Map<Setting<?>, Object> rest = new HashMap<>(values);
    rest.remove(setting);
    return new Spec(rest);
  }

  Spec put(Setting<?> setting, Object value) {
    Map<Setting<?>, Object> changed = new HashMap<>(values);
    changed.put(setting, setting.type.checked(setting.toString(), Objects.requireNonNull(value)));
    return new Spec(changed);
  }

  /** Sets the columns to compare. */
  public Spec column(String... columns) {
    return with(Setting.COLUMN, List.of(columns));
  }

  /** Sets the distance, as in {@code jaccard:q=3}. The default goes by the data's type. */
  public Spec metric(String metric) {
    return with(Setting.METRIC, metric);
  }

  /** Adds a term to a weighted sum: a column, or several with commas between, and their metric. */
  public Spec field(double weight, String columns, String metric) {
    return withText(Setting.FIELD, new FieldSpec(weight, columns, metric).toString());
  }

  /** Sets the column of ids. */
  public Spec id(String column) {
    return with(Setting.ID, column);
  }

  /** Sets the columns in all of which matching records must agree. */
  public Spec same(String... columns) {
    return with(Setting.SAME, List.of(columns));
  }

  /** Adds a condition, such as {@code population>=1000}, that a record must pass to match. */
  public Spec where(String condition) {
    return withText(Setting.WHERE, condition);
  }

  /** Matches records at a distance of at most {@code radius}. */
  public Spec within(double radius) {
    return with(Setting.RADIUS, radius);
  }

  /** Finds each record's {@code k} nearest. */
  public Spec nearest(int k) {
    return with(Setting.K, k);
  }

  /** Returns a setting's value, if it was given. */
  @SuppressWarnings("unchecked") // A setting's values have its type.
  public <T> Optional<T> get(Setting<T> setting) {
    return Optional.ofNullable((T) values.get(setting));
  }

  /** Returns a setting's items, which are none if it was not given. */
  public <T> List<T> list(Setting<List<T>> setting) {
    return get(setting).orElse(List.of());
  }

  /** Returns whether a flag was given as true. */
  public boolean is(Setting<Boolean> setting) {
    return get(setting).orElse(false);
  }

  /** Returns whether any of these settings was given. */
  public boolean has(Setting<?>... settings) {
    return Stream.of(settings).anyMatch(values::containsKey);
  }

  /** Returns the settings that were given, in the order of {@link Setting#all}. */
  public List<Setting<?>> settings() {
    return Setting.all().stream().filter(values::containsKey).toList();
  }

  /** Reads an object of settings by name, or throws {@link UsageException}. */
  public static Spec fromJson(String json) {
    return SpecJson.read(json);
  }

  /** Returns the JSON that {@link #fromJson} reads back. */
  public String toJson() {
    return SpecJson.write(this);
  }

  private Object writeReplace() {
    return new Serialized(toJson());
  }

  private record Serialized(String json) implements Serializable {
    private Object readResolve() {
      return fromJson(json);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Spec that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return toJson();
  }
}
