package io.sextant.io.internal.tabular;

import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.RecordViews;
import io.sextant.io.internal.record.RecordViews.Compared;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of any table: its rows, with the compared cells made into text, a vector, bits or
 * fields.
 */
public abstract class TableRecords<T> implements Records<T> {
  private static final int SAMPLE_ROWS = 100;
  private static final int SAMPLE_CELLS = 2000;
  private static final int LEAST_SAMPLE_ROWS = 4;

  public final TableLayout layout;
  final int[] compared;
  final CellRules cells;
  Row row = new Row(0, List.of());

  private final String file;
  private final Iterator<Row> sampled;
  private final Row.Cursor rest;
  private final RowNumbers numbers;
  private long number = -1;
  private @Nullable BlockRows blocks;

  TableRecords(String file, TableLayout layout, List<Row> sample, Row.Cursor rest) {
    this.file = file;
    this.layout = layout;
    this.cells = layout.cells();
    this.compared = toArray(layout.compared());
    this.sampled = sample.listIterator(layout.start());
    this.rest = rest;
    this.numbers = new RowNumbers(layout, this::error);
  }

  static int[] toArray(List<Integer> columns) {
    return columns.stream().mapToInt(Integer::intValue).toArray();
  }

  public static Records<?> open(String file, Row.Cursor rows, ReadOptions options)
      throws IOException {
    List<Row> sample = new ArrayList<>();
    int cells = 0;
    while (sample.size() < (cells < SAMPLE_CELLS ? SAMPLE_ROWS : LEAST_SAMPLE_ROWS)) {
      Row row = rows.next();
      if (row == null) {
        break;
      }
      sample.add(row);
      cells += row.width();
    }
    ReadOptions settled =
        options.content == Content.DISTANCES
            ? MatrixLabels.settle(file, sample, options)
            : HeaderFinder.settleRowNames(file, sample, options);
    if (options.anyLength && options.fields.isEmpty() && !sample.isEmpty()) {
      return SeriesRecords.open(file, sample, rows, settled);
    }
    TableLayout layout = TableLayout.of(file, sample, settled);
    Row.Cursor rest = RepeatedHeaders.leaveOut(file, layout, sample, rows, options.notes);
    TableRecords<?> records = of(file, layout, sample, rest, options);
    if (rows instanceof BlockRows blocks) {
      // Keys, cleaned text and fragments are made a row at a time.
      boolean whole =
          layout.roles().isEmpty() && options.cleaning.isNone() && options.fragments == 0;
      blocks.begin(layout.columns().width(), block -> whole ? records.convert(block) : null);
      records.blocks = blocks;
    }
    return records;
  }

  /** Opens the rows of a {@link TypedTable}, whose compared columns have {@code kinds}. */
  static Records<?> typed(
      String file, TableLayout layout, List<CellKind> kinds, Row.Cursor rows, ReadOptions options)
      throws IOException {
    Content content = options.content;
    boolean lists = kinds.stream().anyMatch(CellKind::isList);
    if (options.fields.isEmpty() && kinds.equals(List.of(CellKind.BYTES))) {
      return of(file, layout, List.of(), rows, options.withContent(Content.of(content.bitType())));
    } else if (!options.fields.isEmpty() || content.isNeverNumbers()) {
      // A column of strings is left whole, to be read in batches.
      boolean strings =
          rows instanceof BatchCursor && !content.isHex() && kinds.equals(List.of(CellKind.TEXT));
      return of(file, layout, strings ? List.of() : BitRecords.sample(rows, layout), rows, options);
    } else if (options.anyLength) {
      return lists
          ? new ListRecords<>(file, layout, rows, VectorType.DOUBLES, true)
          : new SeriesRecords(file, layout, List.of(), rows, options.columns);
    } else if (layout.numeric() || (lists && kinds.size() == 1)) {
      boolean floats =
          kinds.stream().allMatch(kind -> kind == CellKind.FLOAT || kind == CellKind.FLOATS);
      VectorType<?> type = floats ? VectorType.FLOATS : VectorType.DOUBLES;
      return new ListRecords<>(file, layout, rows, type, false);
    } else if (layout.guessed()
        && kinds.size() == 1
        && !options.plainList
        && startsWithVectors(rows, layout)) {
      return new VectorRows(file, layout, List.of(), rows);
    }
    return new TextRecords(file, layout, List.of(), rows);
  }

  /** Says whether the first strings of a stored column spell vectors. */
  private static boolean startsWithVectors(Row.Cursor rows, TableLayout layout) throws IOException {
    if (!(rows instanceof BatchCursor cursor)) {
      return false;
    }
    int size = Math.min(cursor.batchAhead(), SAMPLE_ROWS);
    Utf8Texts texts = size == 0 ? null : cursor.texts(layout.compared().getFirst());
    return texts != null
        && VectorText.areVectors(IntStream.range(0, size).mapToObj(texts::get).toList());
  }

  private static TableRecords<?> of(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rows, ReadOptions options)
      throws InputException {
    if (!options.fields.isEmpty()) {
      return new FieldRecords(file, layout, sample, rows, options);
    }
    BitRecords bits = BitRecords.find(file, layout, sample, rows, options);
    if (bits != null) {
      return bits;
    } else if (options.columns.isEmpty() && layout.compared().size() > 1 && !layout.numeric()) {
      throw TableLayout.noColumnChosen(file, layout.columns());
    }
    return layout.numeric()
        ? new VectorRows(file, layout, sample, rows)
        : new TextRecords(file, layout, sample, rows);
  }

  @Override
  public boolean next() throws IOException {
    cells.endRow();
    Row next = sampled.hasNext() ? sampled.next() : rest.next();
    if (next == null) {
      return false;
    }
    row = next;
    number++;
    checkWidth();
    return true;
  }

  @Override
  public void finish() throws InputException {
    cells.finish();
    if (layout.start() > 0) {
      TableNotes.lastRow(file, row, cells.notes);
    }
  }

  @Override
  public @Nullable RecordViews<T> nextBatch(long most) throws IOException {
    if (blocks != null && !sampled.hasNext()) {
      return nextBlock(blocks, most);
    }
    if (!(rest instanceof BatchCursor cursor)
        || sampled.hasNext()
        || !layout.roles().isEmpty()
        || cells.hasOwnSpellings()) {
      return null;
    }
    int size = cursor.batchAhead();
    Compared<T> objects = size == 0 || size > most ? null : objects(cursor, size);
    if (objects == null) {
      return null;
    }
    IntFunction<String> ids = layout.id() < 0 ? null : cursor.cells(layout.id());
    if (ids == null && layout.id() >= 0) {
      return null;
    }
    List<IntFunction<String>> kept = new ArrayList<>();
    for (int column : layout.kept()) {
      IntFunction<String> view = cursor.cells(column);
      if (view == null) {
        return null;
      }
      kept.add(view);
    }
    cursor.skipBatch();
    number += size;
    return new RecordViews<>(size, objects, ids, kept, null);
  }

  @SuppressWarnings("unchecked") // convert made them.
  private @Nullable RecordViews<T> nextBlock(BlockRows blocks, long most) throws IOException {
    cells.endRow();
    BlockRows.Ready next = blocks.take(most);
    if (next == null) {
      return null;
    }
    row = next.block().row(next.block().rows() - 1);
    number += next.block().rows();
    return (RecordViews<T>) next.records();
  }

  /** Returns a block's records, unless a row may need a note or an error. Any thread calls it. */
  private @Nullable RecordViews<T> convert(TextBlock block) {
    Row header = layout.columns().header();
    Compared<T> objects =
        cells.hasOwnSpellings() || (header != null && block.mayRepeat(header))
            ? null
            : objects(block);
    if (objects == null) {
      return null;
    }
    IntFunction<String> ids = layout.id() < 0 ? null : block.column(layout.id())::get;
    List<IntFunction<String>> kept = new ArrayList<>();
    layout.kept().forEach(column -> kept.add(block.column(column)::get));
    return new RecordViews<>(block.rows(), objects, ids, kept, block::line);
  }

  /** Returns what {@link #object} would for a block's rows, if that is plain from their cells. */
  @Nullable Compared<T> objects(TextBlock block) {
    return null;
  }

  /** Returns what {@link #object} would for the batch ahead, if that is plain from its columns. */
  @Nullable Compared<T> objects(BatchCursor cursor, int size) {
    return null;
  }

  void checkWidth() throws InputException {
    int width = layout.columns().width();
    if (row.width() != width && (row.width() < width || row.filledWidth() > width)) {
      String has = row.width() == 1 ? "1 cell" : row.width() + " cells";
      throw error(
          ("the row has " + has + " where the first has " + width)
              + ". Fix the row, or check `delimiter` and `input_format`");
    }
  }

  @Override
  public long line() {
    return row.line();
  }

  @Override
  public long lastLine() {
    return row.lastLine();
  }

  @Override
  public List<String> cells(ColumnRole role) {
    List<Integer> columns = layout.roles().get(role);
    if (columns == null) {
      return List.of();
    } else if (role == ColumnRole.COMPLETE) {
      return List.of(Integer.toString(filled(columns)));
    }
    // This runs for each row, where a stream would cost more than the cells.
    List<String> texts = new ArrayList<>(columns.size());
    for (int column : columns) {
      texts.add(cells.text(row, column));
    }
    return texts;
  }

  private int filled(List<Integer> columns) {
    int filled = row.cells() instanceof TypedCells typed ? typed.filledBeyond() : 0;
    for (int column : columns) {
      // Spelling a stored list would take longer than reading it.
      boolean stored =
          row.isTyped() && !(row.value(column) instanceof String) && !cells.hasOwnSpellings();
      filled += (stored ? row.isBlank(column) : cells.text(row, column).isBlank()) ? 0 : 1;
    }
    return filled;
  }

  @Override
  public @Nullable String id() {
    return layout.id() < 0 ? null : row.cell(layout.id());
  }

  @Override
  public Selection selection() {
    return layout.selection();
  }

  @Override
  public ColumnType idType() {
    return layout.id() < 0 ? ColumnType.INTEGER : rest.type(layout.id());
  }

  @Override
  public ColumnType keptType(int column) {
    return rest.type(layout.kept().get(column));
  }

  @Override
  public String kept(int column) {
    return row.cell(layout.kept().get(column));
  }

  @Override
  public InputException error(String file, String problem) {
    return line() > 0
        ? InputErrors.atLine(file, line(), problem)
        : InputErrors.atRow(file, number, problem);
  }

  InputException error(String problem) {
    return error(file, problem);
  }

  boolean isEmpty(int[] columns) {
    for (int column : columns) {
      if (!cells.isEmpty(row, column)) {
        return false;
      }
    }
    return true;
  }

  /** Joins the cells that have a value. */
  String text(int[] columns) {
    if (columns.length == 1) {
      return cells.text(row, columns[0]);
    }
    StringJoiner joined = new StringJoiner(" ");
    for (int column : columns) {
      String cell = cells.text(row, column);
      if (!cell.isBlank()) {
        joined.add(cell);
      }
    }
    return joined.toString();
  }

  double[] vector(int[] columns) throws InputException {
    return numbers.vector(row, columns);
  }

  private static final class VectorRows extends TableRecords<double[]> {
    VectorRows(String file, TableLayout layout, List<Row> sample, Row.Cursor rest) {
      super(file, layout, sample, rest);
    }

    @Override
    public DataType<double[]> type() {
      return VectorType.DOUBLES;
    }

    @Override
    public double @Nullable [] object() throws InputException {
      double[] vector = isEmpty(compared) ? null : vector(compared);
      return vector == null || vector.length == 0 ? null : vector;
    }

    @Override
    @Nullable Compared<double[]> objects(TextBlock block) {
      if (layout.decimalComma()) {
        return null;
      }
      int length = compared.length;
      double[] all = new double[block.rows() * length];
      for (int cell = 0; cell < all.length; cell++) {
        int column = compared[cell % length];
        int start = block.start(cell / length, column);
        all[cell] = NumberText.parsePlain(block.bytes, start, block.end(cell / length, column));
        if (!(Math.abs(all[cell]) < RowNumbers.EXACT_INTEGERS)) {
          return null;
        }
      }
      return new Compared<>(
          block.rows(),
          _ -> false,
          row -> Arrays.copyOfRange(all, row * length, (row + 1) * length));
    }
  }
}
