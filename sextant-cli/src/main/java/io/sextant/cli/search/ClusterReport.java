package io.sextant.cli.search;

import io.sextant.cli.report.Bars;
import io.sextant.cli.report.Page;
import io.sextant.cluster.Clusters;
import io.sextant.io.ColumnBatch;
import io.sextant.table.ClusterResult;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The page of {@code cluster}. */
final class ClusterReport {
  private static final int CLUSTERS_SHOWN = 20;
  private static final int MEMBERS_SHOWN = 5;

  private ClusterReport() {}

  static Page of(ClusterResult groups) {
    Page page = new Page("Clusters of", groups.data().name());
    long count = groups.clusters().count() + withoutObject(groups);
    int records = groups.data().records();
    page.paragraph(
        "Rule: " + groups.rule() + ". Records: " + records + ". Clusters: " + count + ".");
    page.figures(sizes(groups)).heading("The largest clusters");
    page.paragraph(
        "Each shows its representative and its farthest members, where errors show first.");
    Clusters clusters = groups.clusters();
    Stream<ColumnBatch> largest =
        Arrays.stream(clusters.members())
            .filter(members -> members.length > 1)
            .sorted(Comparator.comparingInt(members -> -members.length))
            .limit(CLUSTERS_SHOWN)
            .map(members -> groups.rowsOf(shown(members, clusters)));
    // The first batch has no rows, and gives the headings even if there is no cluster to show.
    return page.table(
        Stream.concat(Stream.of(groups.rowsOf()), largest).toArray(ColumnBatch[]::new));
  }

  private static long withoutObject(ClusterResult groups) {
    return groups.data().records() - groups.clusters().objects();
  }

  private static long[] shown(long[] members, Clusters clusters) {
    LongStream farthest =
        LongStream.of(members)
            .filter(member -> !clusters.isRepresentative(member))
            .boxed()
            .sorted(Comparator.comparingDouble(member -> -clusters.distance(member)))
            .limit(MEMBERS_SHOWN)
            .mapToLong(Long::longValue);
    return LongStream.concat(LongStream.of(clusters.representative(members[0])), farthest)
        .toArray();
  }

  /** The bars double in width: 1, 2, 3 to 4, 5 to 8 and so on. */
  private static List<Bars> sizes(ClusterResult groups) {
    long[] clusters = new long[Integer.SIZE];
    long[] records = new long[Integer.SIZE];
    clusters[0] = withoutObject(groups);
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
