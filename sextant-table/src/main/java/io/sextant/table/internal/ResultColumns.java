package io.sextant.table.internal;

import io.sextant.io.ColumnBatch;
import io.sextant.io.Labelled;
import io.sextant.io.Labelled.Label;
import io.sextant.metric.Similarity;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/** The columns of each operation's results, and their order. */
public final class ResultColumns {
  /**
   * A record's place in its cluster.
   *
   * @param representative that record's id
   * @param distance from the representative
   */
  public record Membership(
      Label record, long cluster, String representative, double distance, long size) {}

  private ResultColumns() {}

  /** The two sides of a search or a join, which say what columns its pairs have. */
  public record Pairing(Labelled left, Labelled right, boolean ranked, boolean hasSimilarity) {
    /** Returns the first {@code size} of these pairs. */
    public ColumnBatch batch(
        int size, Label[] lefts, Label[] rights, long[] ranks, double[] distances) {
      String leftName = ranked ? "query" : "left";
      String rightName = ranked ? "match" : "right";
      ColumnBatch batch =
          new ColumnBatch(size)
              .text(leftName + "_id", i -> lefts[i].id())
              .text(rightName + "_id", i -> rights[i].id());
      if (ranked) {
        batch.integer("rank", i -> ranks[i]);
      }
      batch.number("distance", i -> distances[i]);
      if (hasSimilarity) {
        batch.number("similarity", i -> Similarity.of(distances[i]));
      }
      if (right.isText()) {
        batch.text(leftName, i -> lefts[i].text()).text(rightName, i -> rights[i].text());
      }
      if (!ranked) {
        addKept(batch, "left_", left, i -> lefts[i]);
      }
      return addKept(batch, ranked ? "" : "right_", right, i -> rights[i]);
    }

    /** Returns the names of the columns. */
    public List<String> names() {
      return batch(0, new Label[0], new Label[0], new long[0], new double[0]).names();
    }
  }

  /** Returns the rows of a search that only counts. */
  public static ColumnBatch counts(int size, IntFunction<String> ids, IntToLongFunction counts) {
    return new ColumnBatch(size).text("query_id", ids).integer("count", counts);
  }

  /** Returns the rows of a clustering. */
  public static ColumnBatch clusters(Labelled data, boolean hasSimilarity, List<Membership> rows) {
    ColumnBatch batch =
        new ColumnBatch(rows.size())
            .text("id", i -> rows.get(i).record.id())
            .integer("cluster", i -> rows.get(i).cluster)
            .text("representative", i -> rows.get(i).representative)
            .number("distance", i -> rows.get(i).distance)
            .integer("size", i -> rows.get(i).size);
    if (hasSimilarity) {
      batch.number("similarity", i -> Similarity.of(rows.get(i).distance));
    }
    return addRecords(batch, data, i -> rows.get(i).record);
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
      batch.text(name, i -> labels.apply(i).kept().get(column));
    }
    return batch;
  }
}
