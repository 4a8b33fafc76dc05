package io.sextant.table.internal;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.Dataset;
import io.sextant.io.Labelled;
import io.sextant.io.Labelled.Label;
import io.sextant.metric.Similarity;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns of each operation's results, and their order. */
public final class ResultColumns {
  /**
   * Some records' places in their clusters.
   *
   * @param records their numbers
   * @param objects their positions among the objects, or -1
   * @param representatives the numbers of those records
   * @param distances from the representatives
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Memberships(
      int[] records,
      int[] objects,
      long[] clusters,
      int[] representatives,
      double[] distances,
      long[] sizes) {
    /** Makes room for so many records. */
    public Memberships(int size) {
      this(
          new int[size],
          new int[size],
          new long[size],
          new int[size],
          new double[size],
          new long[size]);
    }
  }

  /** The right id of a left row that has no pair. */
  public static final long UNMATCHED = -1;

  private ResultColumns() {}

  /** The two sides of a search or a join, which say what columns its pairs have. */
  public record Pairing(
      Labelled left, Labelled right, boolean ranked, Similarity.Scale scale, Spec spec) {
    /**
     * Returns the first {@code size} of these pairs, whose arrays it keeps. An unmatched left row
     * has the right id {@link #UNMATCHED} and the distance NaN. If it has no object, its left id is
     * the complement of its record's number.
     */
    public ColumnBatch batch(
        int size, long[] leftIds, long[] rightIds, int[] ranks, double[] distances) {
      String leftName = ranked ? "query" : "left";
      String rightName = ranked ? "match" : "right";
      ColumnBatch batch = new ColumnBatch(size);
      IntFunction<Label> lefts = addSide(batch, leftName + "_id", left, leftIds);
      if (spec.get(Setting.HOW).orElse(JoinKind.INNER) == JoinKind.ANTI) {
        if (showsText(left, spec)) {
          batch.text(leftName, i -> lefts.apply(i).text());
        }
        return addKept(batch, "left_", left, lefts, _ -> false);
      }
      IntPredicate unmatched = i -> rightIds[i] == UNMATCHED;
      IntFunction<Label> rights = addSide(batch, rightName + "_id", right, rightIds);
      batch.emptyIn(unmatched);
      if (ranked) {
        batch.integer("rank", i -> ranks[i]);
      }
      batch.number("distance", i -> distances[i]);
      if (scale != Similarity.Scale.NONE) {
        batch.number("similarity", i -> scale.similarity(distances[i]));
      }
      if (showsText(right, spec)) {
        batch
            .text(leftName, i -> lefts.apply(i).text())
            .text(rightName, i -> rights.apply(i).text())
            .emptyIn(unmatched);
      }
      if (!ranked) {
        addKept(batch, "left_", left, lefts, _ -> false);
      }
      return addKept(batch, ranked ? "" : "right_", right, rights, unmatched);
    }

    /** Returns just the columns. */
    public ColumnBatch noRows() {
      return batch(0, new long[0], new long[0], new int[0], new double[0]);
    }
  }

  /** Returns the rows of a search that only counts. */
  public static ColumnBatch counts(Dataset<?> queries, IntToLongFunction counts) {
    return addIds(new ColumnBatch(queries.records()), "query_id", queries, record -> record)
        .integer("count", counts);
  }

  /** Returns the rows of a clustering. */
  public static ColumnBatch clusters(
      Dataset<?> data, boolean hasSimilarity, Spec spec, Memberships rows) {
    ColumnBatch batch = new ColumnBatch(rows.records.length);
    addIds(batch, "id", data, i -> rows.records[i]).integer("cluster", i -> rows.clusters[i]);
    addIds(batch, "representative", data, i -> rows.representatives[i])
        .number("distance", i -> rows.distances[i])
        .integer("size", i -> rows.sizes[i]);
    if (hasSimilarity) {
      batch.number("similarity", i -> Similarity.of(rows.distances[i]));
    }
    return addRecords(
        batch, data, spec, new LatestLabel(i -> labelOf(data, rows.records[i], rows.objects[i])));
  }

  /** Adds the column of a side's ids, and returns its rows' labels. */
  private static IntFunction<Label> addSide(
      ColumnBatch batch, String name, Labelled side, long[] ids) {
    if (side instanceof Dataset<?> data) {
      boolean allHaveObjects = data.size() == data.records();
      IntUnaryOperator records =
          i -> ids[i] < 0 ? (int) ~ids[i] : allHaveObjects ? (int) ids[i] : data.recordOf(ids[i]);
      addIds(batch, name, data, records);
      return new LatestLabel(i -> labelOf(data, records.applyAsInt(i), ids[i]));
    }
    // A saved index may be closed before the batch is read.
    Label[] labels = new Label[batch.size()];
    for (int i = 0; i < labels.length; i++) {
      if (ids[i] != UNMATCHED) {
        labels[i] = i > 0 && ids[i] == ids[i - 1] ? labels[i - 1] : side.label(ids[i]);
      }
    }
    batch.text(name, i -> labels[i].id()).holding(side.idType());
    return i -> labels[i];
  }

  private static ColumnBatch addIds(
      ColumnBatch batch, String name, Dataset<?> data, IntUnaryOperator records) {
    return !data.hasIds() && data.idType().equals(ColumnType.INTEGER)
        ? batch.integer(name, records::applyAsInt)
        : batch.text(name, i -> data.id(records.applyAsInt(i))).holding(data.idType());
  }

  /** Leaves out the id, which has a column of its own. */
  private static Label labelOf(Dataset<?> data, int record, long object) {
    String text = !data.isText() ? "" : object < 0 ? data.unmatchedText(record) : data.text(object);
    return new Label("", text, data.kept(record));
  }

  /** Makes a row's label once for all its cells. Threads that race only make it again. */
  private static final class LatestLabel implements IntFunction<Label> {
    private record Known(int row, Label label) {}

    private final IntFunction<Label> labels;
    private @Nullable Known latest;

    LatestLabel(IntFunction<Label> labels) {
      this.labels = labels;
    }

    @Override
    public Label apply(int row) {
      Known known = latest;
      if (known == null || known.row != row) {
        known = new Known(row, labels.apply(row));
        latest = known;
      }
      return known.label;
    }
  }

  /** Adds the compared text, if the records have one, and their kept cells. */
  public static ColumnBatch addRecords(
      ColumnBatch batch, Labelled data, Spec spec, IntFunction<Label> labels) {
    if (showsText(data, spec)) {
      batch.text("text", i -> labels.apply(i).text());
    }
    return addKept(batch, "", data, labels, _ -> false);
  }

  /** Returns whether results have the compared text of these records. */
  public static boolean showsText(Labelled data, Spec spec) {
    return data.isText() && !spec.is(Setting.NO_TEXT);
  }

  /** A kept column whose name is taken gets the prefix "kept_". */
  private static ColumnBatch addKept(
      ColumnBatch batch,
      String prefix,
      Labelled data,
      IntFunction<Label> labels,
      IntPredicate empty) {
    for (int kept = 0; kept < data.keptNames().size(); kept++) {
      String name = prefix + data.keptNames().get(kept);
      while (batch.names().contains(name)) {
        name = "kept_" + name;
      }
      int column = kept;
      batch
          .text(name, i -> labels.apply(i).kept().get(column))
          .holding(data.keptTypes().get(column))
          .emptyIn(empty);
    }
    return batch;
  }
}
