package io.sextant.python;

import io.sextant.io.ColumnBatch.Origin;
import io.sextant.io.Source;
import io.sextant.io.internal.format.InMemory;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.tabular.TableLayout;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import io.sextant.run.Progress;
import io.sextant.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A data frame or a list of Python's. A column is converted only once a job has chosen it. */
public final class Frame implements InMemory {
  /** Python's side of a frame. */
  public interface Columns {
    /** Converts a column, by its number from 0. One that is not {@code compared} never fails. */
    ArrowColumn load(int column, boolean compared);

    /** Returns, for each column, N if it seems to hold numbers, L for lists of them, or else T. */
    String guesses();
  }

  /** Stands for the labels of the rows, in place of a column's number. */
  public static final int ROW_LABELS = -1;

  final String name;
  private final List<String> names;
  private final List<String> index;
  private final List<CellKind> kinds;
  private final int rows;
  private final boolean plain;
  private final boolean verbatim;
  private final boolean stored;
  private final Columns source;
  private final @Nullable ArrowColumn[] loaded;

  /** The latest reading's layout, unless results cannot be taken from the caller's rows. */
  private @Nullable TableLayout layout;

  /**
   * Describes a frame.
   *
   * @param levels how many of the last columns are pandas' index
   * @param plain whether it is a list or a series, which needs no choice of a column
   * @param verbatim whether its texts count as they are, like the lines of a plain list
   * @param stored whether Java needs the kept cells and the index, to store or write them
   */
  public Frame(
      String name,
      String[] names,
      int levels,
      int rows,
      boolean plain,
      boolean verbatim,
      boolean stored,
      Columns source) {
    this.name = name;
    this.names = List.of(names);
    this.index = this.names.subList(names.length - levels, names.length);
    this.rows = rows;
    this.plain = plain;
    this.verbatim = verbatim;
    this.stored = stored;
    this.source = source;
    loaded = new ArrowColumn[names.length];
    kinds = new ArrayList<>(Collections.nCopies(names.length, CellKind.TEXT));
  }

  /** Returns the frame as the table layer takes it. */
  public Table table() {
    return Table.of(Source.of(name, this));
  }

  @Override
  public Records<?> open(String file, ReadOptions given, Progress reading) throws IOException {
    // The columns that the settings name are then those of the other table.
    boolean ignoresColumns = plain && given.fields.isEmpty() && (given.queries || given.shared);
    ReadOptions asked = ignoresColumns ? given.withoutColumns() : given.copy();
    asked.plainList = verbatim;
    if (names.size() > 1 && (asked.takesAllColumns() || asked.content == Content.DISTANCES)) {
      guessKinds();
    }
    while (true) {
      TypedTable table = new TypedTable(names, List.copyOf(kinds), index);
      ReadOptions options = table.settled(file, asked, stored);
      TableLayout chosen = table.layout(file, options);
      boolean inPlace = !stored && options.fragments == 0;
      load(chosen, inPlace);
      // A wrong guess may have changed the choice.
      if (!kinds.equals(table.kinds())) {
        continue;
      }
      if (chosen.guessed() && asked.content == Content.ANY && isOneNumber(chosen)) {
        if (plain) {
          asked = asked.withContent(Content.NUMBERS);
          continue;
        }
        // As in a file, a column of numbers may be postcodes.
        asked.notes.accept(
            file
                + ": one column of numbers is compared as text; say with `metric` what is meant,"
                + " as in `metric=euclidean` or `metric=levenshtein`");
      }
      layout = inPlace ? chosen : null;
      return table.open(file, options, chosen, new FrameRows(loaded, rows, reading));
    }
  }

  private void guessKinds() {
    String guesses = source.guesses();
    for (int column = 0; column < loaded.length; column++) {
      if (loaded[column] == null) {
        char guess = guesses.charAt(column);
        kinds.set(
            column,
            guess == 'N' ? CellKind.NUMBER : guess == 'L' ? CellKind.NUMBERS : CellKind.TEXT);
      }
    }
  }

  private boolean isOneNumber(TableLayout chosen) {
    List<CellKind> compared = chosen.compared().stream().map(kinds::get).toList();
    return chosen.fields().isEmpty()
        && (compared.equals(List.of(CellKind.NUMBER)) || compared.equals(List.of(CellKind.FLOAT)));
  }

  /** If results are taken {@code inPlace}, a column that is only kept is never read. */
  private void load(TableLayout chosen, boolean inPlace) {
    BitSet compared = new BitSet();
    chosen.compared().forEach(compared::set);
    BitSet needed = chosen.used();
    for (int kept : inPlace ? chosen.kept() : List.<Integer>of()) {
      boolean hasRole = chosen.roles().values().stream().anyMatch(role -> role.contains(kept));
      needed.set(kept, hasRole || compared.get(kept) || kept == chosen.id());
    }
    for (int column : needed.stream().toArray()) {
      if (loaded[column] == null) {
        ArrowColumn converted = source.load(column, compared.get(column));
        loaded[column] = converted;
        kinds.set(column, converted.kind());
      }
    }
  }

  /** Returns the column that holds this {@link Origin#part} of each record, if one does. */
  OptionalInt columnOf(int part) {
    if (layout == null || (part == Origin.TEXT && layout.compared().size() != 1)) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        switch (part) {
          case Origin.ID -> layout.id() < 0 ? ROW_LABELS : layout.id();
          case Origin.TEXT -> layout.compared().getFirst();
          default -> layout.kept().get(part);
        });
  }
}
