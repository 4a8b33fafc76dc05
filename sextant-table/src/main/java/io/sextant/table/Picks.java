package io.sextant.table;

import io.sextant.Hit;
import io.sextant.cluster.Diverse;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.metric.Metric;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The rows of {@link Sextant#pick}. */
final class Picks {
  private Picks() {}

  static <T> Result of(TableJob job, Dataset<T> data) throws IOException {
    Request request = job.request;
    job.statistics.lap("read_seconds");
    Metric<T> metric = request.metricFor(data);
    int count = request.spec().get(Setting.K).orElseThrow();
    List<Hit<T>> picks =
        TableJob.located(
            data, data, () -> Diverse.pick(data.objects(), metric, count, request.execution()));
    job.statistics.lap("search_seconds");
    job.statistics.putCounts(data.size(), 0, picks.size());
    IntUnaryOperator records = row -> data.recordOf(picks.get(row).id());
    ColumnBatch batch =
        ResultColumns.addIds(new ColumnBatch(picks.size()), "id", data, records)
            .integer("rank", row -> row + 1L)
            .number("distance", row -> picks.get(row).distance());
    return Result.of(
        job,
        ResultColumns.addRecords(
            batch, data, request.spec(), row -> data.label(picks.get(row).id()), records));
  }
}
