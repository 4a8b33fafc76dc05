package io.sextant.table;

import io.sextant.cluster.ClusterStatistics;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.io.RecordKeys;
import io.sextant.metric.Metric;
import io.sextant.table.internal.FieldDistances;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.internal.ResultColumns.Memberships;
import io.sextant.table.spec.ClusterRule;
import io.sextant.table.spec.Prefer;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The groups of a table's records. A record with nothing to compare is a group of one. */
public final class ClusterResult {
  /** As in scikit-learn, for a core and for HDBSCAN's least cluster. */
  private static final int USUAL_MIN_POINTS = 5;

  private final TableJob job;
  private final Dataset<?> data;
  private final Clusters clusters;
  private final Function<Memberships, ColumnBatch> columns;

  <T> ClusterResult(TableJob job, Dataset<T> data) throws IOException {
    this.job = job;
    this.data = data;
    Request request = job.request;
    job.statistics.lap("read_seconds");
    Metric<T> metric = request.metricFor(data);
    boolean hasSimilarity = request.checkSimilarity(metric);
    double[] scores = scores(request, data);
    clusters =
        TableJob.located(
            data,
            data,
            () ->
                apply(
                    request,
                    Clustering.of(data.objects(), request.plannedBuilder(metric), request.search()),
                    data.keys(),
                    scores));
    FieldDistances<T> fields = new FieldDistances<>(request.metric().distanceNames(), metric);
    columns =
        rows ->
            fields.addTo(
                ResultColumns.clusters(data, hasSimilarity, job.request.spec(), rows),
                row -> data.objects().get((int) clusters.representative(rows.objects()[row])),
                row -> data.objects().get(rows.objects()[row]),
                row -> rows.records()[row] == rows.representatives()[row]);
    job.statistics.lap("search_seconds");
    ClusterStatistics run = clusters.statistics();
    job.statistics.putCounts(
        clusters.objects(), clusters.objects(), clusters.objects() - clusters.count());
    job.statistics.put("clusters", clusters.count() + data.records() - clusters.objects());
    job.statistics.putWork(
        run.plan(),
        run.bytes(),
        run.buildDistanceCalls(),
        run.searchDistanceCalls(),
        run.buildTime());
  }

  /** Returns how well each object suits as a representative, or null if the rule decides. */
  private static double @Nullable [] scores(Request request, Dataset<?> data) throws IOException {
    Prefer prefer = request.spec().get(Setting.PREFER).orElse(null);
    if (prefer == null) {
      return null;
    }
    double[] ranks = data.preference();
    if (ranks.length > 0 && Arrays.stream(ranks).allMatch(Double::isNaN)) {
      request.note(data.name() + Prefer.NO_VALUES);
    }
    return prefer.least() ? Arrays.stream(ranks).map(rank -> -rank).toArray() : ranks;
  }

  private static Clusters apply(
      Request request, Clustering<?> all, RecordKeys keys, double @Nullable [] scores) {
    Clustering<?> allowed =
        (scores == null ? all : all.preferring(scores)).keys(keys.forMatching());
    return switch (request.rule()) {
      case LEADER -> allowed.leader();
      case COMPONENTS -> allowed.components();
      case BUTINA -> allowed.butina();
      case DIRECTIONAL ->
          request.spec().has(Setting.COUNT_COLUMN)
              ? allowed.directional(keys.counts())
              : allowed.directional();
      case DBSCAN ->
          allowed.dbscan(request.spec().get(Setting.MIN_POINTS).orElse(USUAL_MIN_POINTS));
      case HDBSCAN -> {
        int size = request.spec().get(Setting.MIN_CLUSTER_SIZE).orElse(USUAL_MIN_POINTS);
        yield allowed.hdbscan(size, request.spec().get(Setting.MIN_POINTS).orElse(size));
      }
    };
  }

  /** Returns the records. */
  public Dataset<?> data() {
    return data;
  }

  /** Returns the rule that formed the groups. */
  public ClusterRule rule() {
    return job.request.rule();
  }

  /** Returns the groups of the records that have an object, by their positions among those. */
  public Clusters clusters() {
    return clusters;
  }

  /** Returns the numbers, from 0, of the records that another represents, and dedupe removes. */
  public BitSet duplicates() {
    BitSet removed = new BitSet();
    for (long object = 0; object < clusters.objects(); object++) {
      removed.set(data.recordOf(object), !clusters.isRepresentative(object));
    }
    return removed;
  }

  /** Returns a row for each record, in the table's order. */
  public Result rows() {
    return new Result(
        job,
        consumer -> {
          int[] objects = {0};
          long[] representatives = {0};
          Result.inSlices(
                  job,
                  data.records(),
                  (start, end) -> {
                    Memberships rows = new Memberships(end - start);
                    for (int record = start, row = 0; record < end; record++, row++) {
                      if (objects[0] < clusters.objects() && data.recordOf(objects[0]) == record) {
                        representatives[0] += clusters.isRepresentative(objects[0]) ? 1 : 0;
                        put(rows, row, objects[0]++);
                      } else {
                        putAlone(rows, row, record, representatives[0] + record - objects[0]);
                      }
                    }
                    return columns.apply(rows);
                  })
              .sendTo(consumer);
        },
        null);
  }

  /** Returns the rows of the objects at some positions of {@link #clusters}. */
  public ColumnBatch rowsOf(long... objects) {
    Memberships rows = new Memberships(objects.length);
    for (int row = 0; row < objects.length; row++) {
      put(rows, row, objects[row]);
    }
    return columns.apply(rows);
  }

  private void put(Memberships rows, int row, long object) {
    long representative = clusters.representative(object);
    int itsRecord = data.recordOf(representative);
    rows.records()[row] = data.recordOf(object);
    rows.objects()[row] = (int) object;
    // Clusters are numbered in their representatives' order, so each earlier record with no object
    // adds one.
    rows.clusters()[row] = clusters.cluster(object) + itsRecord - representative;
    rows.representatives()[row] = itsRecord;
    rows.distances()[row] = clusters.distance(object);
    rows.sizes()[row] = clusters.size(object);
  }

  private static void putAlone(Memberships rows, int row, int record, long cluster) {
    rows.records()[row] = record;
    rows.objects()[row] = -1;
    rows.clusters()[row] = cluster;
    rows.representatives()[row] = record;
    rows.sizes()[row] = 1;
  }
}
