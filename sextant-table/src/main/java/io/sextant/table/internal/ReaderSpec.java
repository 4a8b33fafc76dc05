package io.sextant.table.internal;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Field;
import io.sextant.metric.DataType;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import io.sextant.text.CleanStep;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one table is read. It can be sent to another process, since it holds no metric.
 *
 * @param terms one for the metric, or one for each field of a sum, or none if the data decides
 * @param followed the notes of an earlier table, index or model whose rules apply, if there is one
 * @param shared whether a second file is read with the same settings
 * @param conditionsOptional whether the columns of {@code where} may be those of the other table
 */
public record ReaderSpec(
    Spec spec,
    List<TermCells> terms,
    @Nullable Map<String, String> followed,
    boolean pairedByPosition,
    boolean shared,
    boolean conditionsOptional)
    implements Serializable {
  /**
   * What a metric needs of the cells.
   *
   * @param columns those of a field; null if the metric is no part of a sum
   * @param types those that it measures
   */
  record TermCells(
      @Nullable String columns,
      List<DataType<?>> types,
      boolean anyLength,
      boolean place,
      boolean dates,
      boolean integers,
      boolean optional)
      implements Serializable {
    Field field() {
      return new Field(
          List.of(Objects.requireNonNull(columns)), types.getFirst(), place, integers, optional);
    }
  }

  /** Returns this for a table that must agree with one that has these {@link Dataset#rules}. */
  public ReaderSpec following(Map<String, String> rules) {
    return new ReaderSpec(
        spec, terms, Map.copyOf(rules), pairedByPosition, shared, conditionsOptional);
  }

  /** Returns a new reader. */
  public DataReader reader(Consumer<String> notes) {
    return UsageException.ifRefused(() -> configure(new DataReader().notingTo(notes)));
  }

  /** Returns the steps that {@code clean} and {@code ignore_case} give together. */
  static Cleaning cleaning(Spec spec) {
    List<CleanStep> steps = new ArrayList<>(spec.list(Setting.CLEAN));
    if (spec.is(Setting.IGNORE_CASE)) {
      steps.add(CleanStep.CASE);
    }
    return Cleaning.of(steps);
  }

  private DataReader configure(DataReader reader) {
    reader.columns(array(Setting.COLUMN)).keep(array(Setting.KEEP));
    reader.same(array(Setting.SAME)).different(array(Setting.DIFFERENT));
    reader.pairedByPosition(pairedByPosition).sharedWithSecondFile(shared);
    Set<CleanStep> steps = cleaning(spec).steps();
    UsageException.check(
        !spec.has(Setting.FRAGMENTS)
            || Set.of(CleanStep.CASE, CleanStep.ACCENTS).containsAll(steps),
        "`fragments` have one length, so `clean` takes only case and accents with them");
    reader.clean(steps);
    reader.uncleaned(
        Set.copyOf(
            IntStream.range(0, terms.size()).filter(i -> terms.get(i).dates).boxed().toList()));
    // An empty condition lets the second table have none.
    reader.where(
        spec.list(Setting.WHERE).stream().filter(text -> !text.isEmpty()).toArray(String[]::new));
    reader.conditionsOptional(conditionsOptional);
    if (!terms.isEmpty() && terms.getFirst().columns != null) {
      reader.fields(terms.stream().map(TermCells::field).toList());
    } else {
      terms.forEach(
          only -> reader.expecting(only.types).anyLength(only.anyLength).places(only.place));
    }
    BitEncoding bits = spec.get(Setting.AS).orElse(null);
    if (bits == BitEncoding.HEX) {
      reader.expecting(List.of(DataType.BITS));
    } else if (bits == BitEncoding.INTEGER) {
      reader.expectingIntegers();
    }
    Optional.ofNullable(followed).ifPresent(reader::following);
    spec.get(Setting.ID).ifPresent(reader::id);
    spec.get(Setting.COUNT_COLUMN).ifPresent(reader::counts);
    spec.get(Setting.PREFER)
        .ifPresent(prefer -> {
          String column = prefer.column();
          var _ = column == null ? reader.preferringComplete() : reader.preferring(column);
        });
    spec.get(Setting.INPUT_FORMAT).ifPresent(reader::format);
    spec.get(Setting.MISSING).ifPresent(reader::missing);
    spec.get(Setting.ENCODING).ifPresent(reader::encoding);
    spec.get(Setting.DELIMITER)
        .map(text -> List.of("tab", "\\t").contains(text) ? "\t" : text)
        .ifPresent(reader::delimiter);
    spec.get(Setting.SHEET).ifPresent(reader::sheet);
    spec.get(Setting.HEADER).ifPresent(reader::header);
    spec.get(Setting.FRAGMENTS).ifPresent(reader::fragments);
    spec.get(Setting.LIMIT).ifPresent(reader::limit);
    spec.get(Setting.THREADS).ifPresent(reader::threads);
    return reader;
  }

  private String[] array(Setting<List<String>> columns) {
    return spec.list(columns).toArray(String[]::new);
  }
}
