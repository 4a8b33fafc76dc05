package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.RecordViews.Compared;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.metric.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A table's rows as texts. */
final class TextRecords extends TableRecords<String> {
  private String written = "";

  /** Whether no rows could be sampled, so that the first text must show if it is a vector. */
  private boolean unseen;

  TextRecords(String file, TableLayout layout, List<Row> sample, Row.Cursor rest) {
    super(file, layout, sample, rest);
    unseen = layout.guessed() && sample.isEmpty() && !(rest instanceof BatchCursor);
  }

  @Override
  public DataType<String> type() {
    return DataType.TEXT;
  }

  @Override
  public @Nullable String object() throws InputException {
    String text;
    if (compared.length == 1) {
      written = row.cell(compared[0]);
      text = cells.text(row, compared[0], written);
    } else {
      text = joined();
    }
    if (text.isBlank()) {
      return null;
    } else if (unseen && line() == 0 && VectorText.areVectors(List.of(text))) {
      throw error("the text spells a vector; say with `metric` whether it is compared as one");
    }
    unseen = false;
    return text;
  }

  private String joined() {
    StringJoiner text = new StringJoiner(" ");
    StringJoiner asWritten = new StringJoiner(" ");
    boolean cleaned = false;
    for (int column : compared) {
      String given = row.cell(column);
      String cell = cells.text(row, column, given);
      if (!cell.isBlank()) {
        text.add(cell);
        asWritten.add(given);
        cleaned |= !cell.equals(given);
      }
    }
    String joined = text.toString();
    written = cleaned ? asWritten.toString() : joined;
    return joined;
  }

  @Override
  public String written() {
    return written;
  }

  @Override
  @Nullable Compared<String> objects(BatchCursor cursor, int size) {
    Utf8Texts texts = compared.length == 1 ? cursor.texts(compared[0]) : null;
    return texts == null ? null : batchOf(texts, size, cells.cleans());
  }

  @Override
  @Nullable Compared<String> objects(TextBlock block) {
    if (compared.length > 1) {
      return null;
    }
    Utf8Texts texts = block.column(compared[0]);
    for (int row = 0; cells.cleans() && row < block.rows(); row++) {
      boolean longer =
          block.end(row, compared[0]) - block.start(row, compared[0]) > CellRules.LONGEST_USUAL;
      if (!(longer && texts.isPlain(row))
          && CellRules.isUsuallyMissing(CellRules.clean(texts.get(row)))) {
        return null;
      }
    }
    return batchOf(texts, block.rows(), cells.cleans());
  }

  /** It is static so that the views do not keep the file's reader alive. */
  private static Compared<String> batchOf(Utf8Texts texts, int size, boolean cleans) {
    BitSet empty = new BitSet();
    BitSet changed = new BitSet();
    for (int row = 0; row < size; row++) {
      if (!texts.isPlain(row)) {
        String given = texts.get(row);
        String text = cleans ? CellRules.clean(given) : given;
        empty.set(row, text.isBlank());
        changed.set(row, !text.isBlank() && !text.equals(given));
      }
    }
    IntFunction<String> cleaned =
        row -> changed.get(row) ? CellRules.clean(texts.get(row)) : texts.get(row);
    Compared<String> batch =
        new Compared<>(size, empty::get, changed.isEmpty() ? texts::get : cleaned);
    changed.stream().forEach(row -> batch.written.put(row, texts.get(row)));
    return batch;
  }
}
