package io.sextant.table.internal;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnBatch.Origin;
import io.sextant.io.ColumnType;
import io.sextant.io.Dataset;
import io.sextant.io.Labelled;
import io.sextant.io.Labelled.Label;
import io.sextant.metric.Similarity;
import io.sextant.table.spec.ClusterRule;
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
      Side lefts = addSide(batch, leftName + "_id", left, leftIds);
      if (spec.get(Setting.HOW).orElse(JoinKind.INNER) == JoinKind.ANTI) {
        if (showsText(left, spec)) {
          lefts.addText(batch, leftName);
        }
        return lefts.addKept(batch, "left_", _ -> false);
      }
      IntPredicate unmatched = i -> rightIds[i] == UNMATCHED;
      Side rights = addSide(batch, rightName + "_id", right, rightIds);
      batch.emptyIn(unmatched);
      if (ranked) {
        batch.integer("rank", i -> ranks[i]);
      }
      batch.number("distance", i -> distances[i]);
      if (scale != Similarity.Scale.NONE) {
        batch.number("similarity", i -> scale.similarity(distances[i]));
      }
      if (showsText(right, spec)) {
        lefts.addText(batch, leftName);
        rights.addText(batch, rightName).emptyIn(unmatched);
      }
      if (!ranked) {
        lefts.addKept(batch, "left_", _ -> false);
      }
      return rights.addKept(batch, ranked ? "" : "right_", unmatched);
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
    IntUnaryOperator records = i -> rows.records[i];
    addIds(batch, "id", data, records).integer("cluster", i -> rows.clusters[i]);
    addIds(batch, "representative", data, i -> rows.representatives[i])
        .number("distance", i -> rows.distances[i])
        .integer("size", i -> rows.sizes[i]);
    if (spec.get(Setting.RULE).orElse(null) == ClusterRule.HDBSCAN) {
      // Its clusters have at least two records.
      batch.text("noise", i -> rows.sizes[i] == 1 ? "yes" : "no");
    }
    if (hasSimilarity) {
      batch.number("similarity", i -> Similarity.of(rows.distances[i]));
    }
    IntFunction<Label> labels =
        new LatestLabel(i -> labelOf(data, rows.records[i], rows.objects[i]));
    return addRecords(batch, data, spec, labels, records);
  }

  /** Adds the column of a side's ids, and returns its rows. */
  private static Side addSide(ColumnBatch batch, String name, Labelled side, long[] ids) {
    if (side instanceof Dataset<?> data) {
      boolean allHaveObjects = data.size() == data.records();
      IntUnaryOperator records =
          i -> ids[i] < 0 ? (int) ~ids[i] : allHaveObjects ? (int) ids[i] : data.recordOf(ids[i]);
      addIds(batch, name, data, records);
      return new Side(
          data, new LatestLabel(i -> labelOf(data, records.applyAsInt(i), ids[i])), records);
    }
    // A saved index may be closed before the batch is read.
    Label[] labels = new Label[batch.size()];
    for (int i = 0; i < labels.length; i++) {
      if (ids[i] != UNMATCHED) {
        labels[i] = i > 0 && ids[i] == ids[i - 1] ? labels[i - 1] : side.label(ids[i]);
      }
    }
    batch.text(name, i -> labels[i].id()).holding(side.idType());
    return new Side(side, i -> labels[i], null);
  }

  /** Adds the ids of some records, by their numbers. */
  public static ColumnBatch addIds(
      ColumnBatch batch, String name, Dataset<?> data, IntUnaryOperator records) {
    var _ =
        !data.hasIds() && data.idType().equals(ColumnType.INTEGER)
            ? batch.integer(name, records::applyAsInt)
            : batch.text(name, i -> data.id(records.applyAsInt(i))).holding(data.idType());
    return batch.takenFrom(new Origin(data.name(), Origin.ID, records));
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

  /**
   * Adds the compared text, if the records have one, and their kept cells.
   *
   * @param records their numbers, if all are of {@code data}
   */
  public static ColumnBatch addRecords(
      ColumnBatch batch,
      Labelled data,
      Spec spec,
      IntFunction<Label> labels,
      @Nullable IntUnaryOperator records) {
    Side side = new Side(data, labels, records);
    if (showsText(data, spec)) {
      side.addText(batch, "text");
    }
    return side.addKept(batch, "", _ -> false);
  }

  /** Returns whether results have the compared text of these records. */
  public static boolean showsText(Labelled data, Spec spec) {
    return data.isText() && !spec.is(Setting.NO_TEXT);
  }

  /** The labels of a batch's rows in one table, and their records' numbers if those are known. */
  private record Side(
      Labelled data, IntFunction<Label> labels, @Nullable IntUnaryOperator records) {
    ColumnBatch addText(ColumnBatch batch, String name) {
      return batch.text(name, i -> labels.apply(i).text()).takenFrom(origin(Origin.TEXT));
    }

    /** A kept column whose name is taken gets the prefix "kept_". */
    ColumnBatch addKept(ColumnBatch batch, String prefix, IntPredicate empty) {
      for (int kept = 0; kept < data.keptNames().size(); kept++) {
        String name = prefix + data.keptNames().get(kept);
        while (batch.names().contains(name)) {
          name = "kept_" + name;
        }
        int column = kept;
        batch
            .text(name, i -> labels.apply(i).kept().get(column))
            .holding(data.keptTypes().get(column))
            .emptyIn(empty)
            .takenFrom(origin(column));
      }
      return batch;
    }

    private @Nullable Origin origin(int part) {
      return records != null && data instanceof Dataset<?> read
          ? new Origin(read.name(), part, records)
          : null;
    }
  }
}
