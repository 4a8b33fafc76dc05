package io.sextant.cli;

import io.sextant.cli.ClusterOptions.Groups;
import io.sextant.cluster.Clusters;
import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import io.sextant.metric.Similarity;
import io.sextant.run.Progress;
import java.io.IOException;

/** The rows that {@code cluster} prints. A record with nothing to compare is a cluster of one. */
final class ClusterTable {
  private final Dataset<?> data;
  private final Clusters clusters;
  private final boolean showsSimilarity;

  ClusterTable(Groups groups) {
    data = groups.data();
    clusters = groups.clusters();
    showsSimilarity = groups.hasSimilarity();
  }

  Header columns() {
    return columns(data, showsSimilarity);
  }

  static Header columns(Dataset<?> data, boolean showsSimilarity) {
    Header columns = new Header().text("id").integer("cluster").text("representative");
    columns.number("distance").integer("size");
    if (showsSimilarity) {
      columns.number("similarity");
    }
    if (data.isText()) {
      columns.text("text");
    }
    return Output.withKept(columns, "", data);
  }

  /** Writes a row for each record, and closes the table. */
  void writeAll(TableWriter table, Progress progress) throws IOException {
    int object = 0;
    long representatives = 0;
    for (int record = 0; record < data.records(); record++) {
      progress.update("writing", record, data.records());
      if (object < clusters.objects() && data.recordOf(object) == record) {
        representatives += clusters.isRepresentative(object) ? 1 : 0;
        writeObject(table, object++);
      } else {
        table
            .text(data.id(record))
            .integer(representatives + record - object)
            .text(data.id(record));
        writeRest(table, record, 0, 1, data.unmatchedText(record));
      }
    }
    table.close();
  }

  void writeObject(TableWriter table, long object) throws IOException {
    int record = data.recordOf(object);
    long representative = clusters.representative(object);
    int itsRecord = data.recordOf(representative);
    // Clusters go by their representatives' order, so each earlier record with no object adds one.
    long number = clusters.cluster(object) + itsRecord - representative;
    table.text(data.id(record)).integer(number).text(data.id(itsRecord));
    String text = data.isText() ? data.text(object) : "";
    writeRest(table, record, clusters.distance(object), clusters.size(object), text);
  }

  private void writeRest(TableWriter table, int record, double distance, long size, String text)
      throws IOException {
    table.number(distance).integer(size);
    if (showsSimilarity) {
      table.number(Similarity.of(distance));
    }
    if (data.isText()) {
      table.text(text);
    }
    table.texts(data.kept(record)).endRow();
  }
}
