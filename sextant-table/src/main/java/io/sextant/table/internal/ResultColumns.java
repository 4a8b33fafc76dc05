package io.sextant.table.internal;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.Dataset;
import io.sextant.io.Labelled;
import io.sextant.io.Labelled.Label;
import io.sextant.metric.Similarity;
import java.util.function.IntFunction;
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

  private ResultColumns() {}

  /** The two sides of a search or a join, which say what columns its pairs have. */
  public record Pairing(Labelled left, Labelled right, boolean ranked, Similarity.Scale scale) {
    /** Returns the first {@code size} of these pairs, whose arrays it keeps. */
    public ColumnBatch batch(
        int size, long[] leftIds, long[] rightIds, int[] ranks, double[] distances) {
      String leftName = ranked ? "query" : "left";
      String rightName = ranked ? "match" : "right";
      ColumnBatch batch = new ColumnBatch(size);
      IntFunction<Label> lefts = addSide(batch, leftName + "_id", left, leftIds);
      IntFunction<Label> rights = addSide(batch, rightName + "_id", right, rightIds);
      if (ranked) {
        batch.integer("rank", i -> ranks[i]);
      }
      batch.number("distance", i -> distances[i]);
      if (scale != Similarity.Scale.NONE) {
        batch.number("similarity", i -> scale.similarity(distances[i]));
      }
      if (right.isText()) {
        batch
            .text(leftName, i -> lefts.apply(i).text())
            .text(rightName, i -> rights.apply(i).text());
      }
      if (!ranked) {
        addKept(batch, "left_", left, lefts);
      }
      return addKept(batch, ranked ? "" : "right_", right, rights);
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
  public static ColumnBatch clusters(Dataset<?> data, boolean hasSimilarity, Memberships rows) {
    ColumnBatch batch = new ColumnBatch(rows.records.length);
    addIds(batch, "id", data, i -> rows.records[i]).integer("cluster", i -> rows.clusters[i]);
    addIds(batch, "representative", data, i -> rows.representatives[i])
        .number("distance", i -> rows.distances[i])
        .integer("size", i -> rows.sizes[i]);
    if (hasSimilarity) {
      batch.number("similarity", i -> Similarity.of(rows.distances[i]));
    }
    return addRecords(
        batch, data, new LatestLabel(i -> labelOf(data, rows.records[i], rows.objects[i])));
  }

  /** Adds the column of a side's ids, and returns its rows' labels. */
  private static IntFunction<Label> addSide(
      ColumnBatch batch, String name, Labelled side, long[] ids) {
    if (side instanceof Dataset<?> data) {
      boolean allHaveObjects = data.size() == data.records();
      addIds(batch, name, data, allHaveObjects ? i -> (int) ids[i] : i -> data.recordOf(ids[i]));
      return new LatestLabel(i -> labelOf(data, data.recordOf(ids[i]), ids[i]));
    }
    // A saved index may be closed before the batch is read.
    Label[] labels = new Label[batch.size()];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = i > 0 && ids[i] == ids[i - 1] ? labels[i - 1] : side.label(ids[i]);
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
      ColumnBatch batch, Labelled data, IntFunction<Label> labels) {
    if (data.isText()) {
      batch.text("text", i -> labels.apply(i).text());
    }
    return addKept(batch, "", data, labels);
  }

  /** A kept column whose name is taken gets the prefix "kept_". */
  private static ColumnBatch addKept(
      ColumnBatch batch, String prefix, Labelled data, IntFunction<Label> labels) {
    for (int kept = 0; kept < data.keptNames().size(); kept++) {
      String name = prefix + data.keptNames().get(kept);
      while (batch.names().contains(name)) {
        name = "kept_" + name;
      }
      int column = kept;
      batch
          .text(name, i -> labels.apply(i).kept().get(column))
          .holding(data.keptTypes().get(column));
    }
    return batch;
  }
}
