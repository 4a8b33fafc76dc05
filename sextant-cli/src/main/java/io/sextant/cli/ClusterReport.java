package io.sextant.cli;

import io.sextant.cli.ClusterOptions.Groups;
import io.sextant.cli.ClusterOptions.Rule;
import io.sextant.cli.report.Bars;
import io.sextant.cli.report.Page;
import io.sextant.cluster.Clusters;
import io.sextant.io.TableWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** The page of {@code cluster}. */
final class ClusterReport {
  private static final int CLUSTERS_SHOWN = 20;
  private static final int MEMBERS_SHOWN = 5;

  private ClusterReport() {}

  static Page of(Groups groups, Rule rule, ClusterTable rows) throws IOException {
    Page page = new Page("Clusters of " + ReportOption.nameOf(groups.data()));
    page.paragraph(
        "Rule: "
            + rule
            + ". Records: "
            + groups.data().records()
            + ". Clusters: "
            + groups.count()
            + ".");
    page.figures(sizes(groups)).heading("The largest clusters");
    page.paragraph(
        "Each shows its representative and its farthest members, where errors show first.");
    Clusters clusters = groups.clusters();
    List<long[]> largest =
        Arrays.stream(clusters.members())
            .filter(members -> members.length > 1)
            .sorted(Comparator.comparingInt(members -> -members.length))
            .limit(CLUSTERS_SHOWN)
            .toList();
    try (TableWriter table = page.table(rows.columns().names())) {
      for (long[] members : largest) {
        rows.writeObject(table, clusters.representative(members[0]));
        for (long member : farthest(members, clusters)) {
          rows.writeObject(table, member);
        }
        // A blank row parts the clusters.
        table.texts(Collections.nCopies(rows.columns().names().size(), "")).endRow();
      }
    }
    return page;
  }

  private static List<Long> farthest(long[] members, Clusters clusters) {
    return LongStream.of(members)
        .filter(member -> !clusters.isRepresentative(member))
        .boxed()
        .sorted(Comparator.comparingDouble(member -> -clusters.distance(member)))
        .limit(MEMBERS_SHOWN)
        .toList();
  }

  /** The bars double in width: 1, 2, 3 to 4, 5 to 8 and so on. */
  private static List<Bars> sizes(Groups groups) {
    long[] clusters = new long[Integer.SIZE];
    long[] records = new long[Integer.SIZE];
    clusters[0] = groups.count() - groups.clusters().count();
    records[0] = clusters[0];
    int last = 0;
    for (long representative : groups.clusters().representatives()) {
      long size = groups.clusters().size(representative);
      int bar = Long.SIZE - Long.numberOfLeadingZeros(size - 1);
      clusters[bar]++;
      records[bar] += size;
      last = Math.max(last, bar);
    }
    Bars byClusters = new Bars("Clusters by size", "How many clusters have each size.");
    Bars byRecords = new Bars("Records by size", "How many records are in clusters of each size.");
    for (int bar = 0; bar <= last; bar++) {
      long most = 1L << bar;
      String name = most <= 2 ? Long.toString(most) : (most / 2 + 1) + " to " + most;
      byClusters.add(name, (double) clusters[bar], 0);
      byRecords.add(name, (double) records[bar], 1);
    }
    return List.of(byClusters, byRecords);
  }
}
