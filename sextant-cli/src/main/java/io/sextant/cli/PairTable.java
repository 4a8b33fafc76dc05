package io.sextant.cli;

import io.sextant.io.Header;
import io.sextant.io.Labelled;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a search or a join prints. They come in the order of the left objects. */
final class PairTable implements Pairs {
  /** Reading the clock costs as much as writing a row, so rows are written and timed in batches. */
  private static final int BATCH = 256;

  private final Job job;
  private final Labelled left;
  private final Labelled right;
  private final boolean ranked;
  private final boolean showsSimilarity;
  private final boolean showsText;
  private final long[] leftIds = new long[BATCH];
  private final long[] rightIds = new long[BATCH];
  private final double[] distances = new double[BATCH];
  private int waiting;
  private long written;

  /** Opened by the first row, so that an early failure prints no header. */
  private @Nullable TableWriter table;

  private long leftId = -1;
  private Labelled.Label leftLabel = new Labelled.Label("", "", List.of());
  private long rank;

  private PairTable(Job job, Sides<?> sides, boolean ranked, boolean showsSimilarity) {
    this.job = job;
    this.left = sides.left();
    this.right = sides.right();
    this.ranked = ranked;
    this.showsSimilarity = showsSimilarity;
    this.showsText = right.isText();
  }

  static Pairs ofSearch(Job job, Sides<?> sides, FindOptions find, Metric<?> measure) {
    return of(job, sides, true, find, measure);
  }

  static Pairs ofJoin(Job job, Sides<?> sides, FindOptions find, Metric<?> measure) {
    return of(job, sides, false, find, measure);
  }

  private static Pairs of(
      Job job, Sides<?> sides, boolean ranked, FindOptions find, Metric<?> measure) {
    boolean showsSimilarity = find.checkSimilarity(measure);
    return job.out.format == OutputFormat.IVECS
        ? new GroundTruth(job, sides, find)
        : new PairTable(job, sides, ranked, showsSimilarity);
  }

  static Header columns(Labelled left, Labelled right, boolean ranked, boolean showsSimilarity) {
    String[] sides = ranked ? new String[] {"query", "match"} : new String[] {"left", "right"};
    Header columns = new Header().text(sides[0] + "_id", sides[1] + "_id");
    if (ranked) {
      columns.integer("rank");
    }
    columns.number("distance");
    if (showsSimilarity) {
      columns.number("similarity");
    }
    if (right.isText()) {
      columns.text(sides);
    }
    return ranked
        ? Output.withKept(columns, "", right)
        : Output.withKept(Output.withKept(columns, "left_", left), "right_", right);
  }

  @Override
  public void accept(long leftId, long rightId, double distance) {
    leftIds[waiting] = leftId;
    rightIds[waiting] = rightId;
    distances[waiting] = distance;
    if (++waiting == BATCH) {
      try {
        writeWaiting();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public long finish() throws IOException {
    writeWaiting().close();
    job.stats.lap("write_seconds");
    return written;
  }

  private TableWriter writeWaiting() throws IOException {
    job.stats.lap("search_seconds");
    if (table == null) {
      table = job.out.table(columns(left, right, ranked, showsSimilarity));
    }
    for (int i = 0; i < waiting; i++) {
      if (leftIds[i] != leftId) {
        startLeft(leftIds[i]);
      }
      write(table, rightIds[i], distances[i]);
    }
    written += waiting;
    waiting = 0;
    job.stats.lap("write_seconds");
    return table;
  }

  private void startLeft(long id) {
    leftId = id;
    leftLabel = left.label(id);
    rank = 0;
  }

  private void write(TableWriter row, long rightId, double distance) throws IOException {
    Labelled.Label label = right.label(rightId);
    row.text(leftLabel.id()).text(label.id());
    if (ranked) {
      row.integer(++rank);
    }
    row.number(distance);
    if (showsSimilarity) {
      row.number(Similarity.of(distance));
    }
    if (showsText) {
      row.text(leftLabel.text()).text(label.text());
    }
    row.texts(ranked ? List.of() : leftLabel.kept()).texts(label.kept()).endRow();
  }
}
