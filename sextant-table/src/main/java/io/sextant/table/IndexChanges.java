package io.sextant.table;

import io.sextant.IndexBuilder;
import io.sextant.io.Dataset;
import io.sextant.io.IndexFolder;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.io.Source;
import io.sextant.metric.Metric;
import io.sextant.run.Progress;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Builds and changes a saved index. */
final class IndexChanges {
  private final TableJob job;
  private final Path folder;
  private volatile long bytesRead;
  private volatile long fileSize;

  /** The {@code first} table is the data for a build, and otherwise the index. */
  IndexChanges(Operation operation, Spec spec, Environment environment, Path folder, Table first)
      throws IOException {
    this.folder = folder;
    // Until the file ends, its bytes say more of the time left than one segment's stages do.
    Progress shown = environment.execution().progress();
    Progress progress =
        (stage, done, total) -> {
          if (bytesRead < fileSize) {
            shown.update("indexing", bytesRead, fileSize);
          } else {
            shown.update(stage, done, total);
          }
        };
    job = new TableJob(operation, spec, environment.reportingTo(progress), first, null);
  }

  private Source source(Table data) {
    Progress progress = job.request.execution().progress();
    return job.source(
        data,
        (_, done, total) -> {
          bytesRead = done;
          fileSize = total;
          progress.update("indexing", done, total);
        });
  }

  JobStatistics build() throws IOException {
    job.request.search();
    Outputs.checkPath("the index", folder, List.of());
    boolean fits = job.request.metric().needsFit();
    try (RecordStream records =
        RecordStream.of(source(job.first), job.request.firstReader(), fits)) {
      return report("indexed", build(records, records.batch()));
    }
  }

  /** Returns the builder of a new index, under the metric that its first records settle. */
  static <T> IndexBuilder<T> builderFor(Request request, Dataset<T> first) throws InputException {
    if (request.metric().needsFit() && first.size() == 0) {
      throw new InputException(first.name(), "it has no records to fit the metric to");
    }
    Metric<T> metric = request.metricFor(first);
    request.checkSimilarity(metric);
    return request.plannedBuilder(metric).expectedSearch(request.search());
  }

  private <T> IndexFolder.Change build(RecordStream records, Dataset<T> first) throws IOException {
    IndexBuilder<T> builder = builderFor(job.request, first);
    try {
      return IndexFolder.build(
          folder, records, first.type(), builder, job.request.metric().notes());
    } catch (IllegalArgumentException e) {
      throw UsageException.of(e);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  JobStatistics add(Table data) throws IOException {
    boolean replacing = job.request.spec().is(Setting.REPLACE);
    IndexFolder.Change change = writer().add(source(data), job.request.firstReader(), replacing);
    return report(replacing ? "added or replaced" : "added", change);
  }

  JobStatistics remove(List<String> ids) throws IOException {
    return report("removed", writer().remove(ids));
  }

  JobStatistics compact() throws IOException {
    return report("compacted", writer().compact());
  }

  private IndexFolder writer() {
    return new IndexFolder(folder, job::builder);
  }

  /** Reading goes on all through a build, and counts as part of it. */
  private JobStatistics report(String verb, IndexFolder.Change change) {
    job.statistics.lap("build_seconds");
    job.statistics.putCounts(change.statistics().objects(), 0, 0);
    job.statistics.putWork(change.statistics());
    job.statistics.put("read_seconds", 0);
    if (job.request.operation() != Operation.INDEX) {
      job.request.noteEmpty(change.records(), "will not be in the index");
    }
    String changed = IndexSummary.records(change.records().objects());
    String held = IndexSummary.records(change.statistics().objects());
    job.request.note(verb + " " + changed + "; " + folder + " holds " + held);
    return job.statistics;
  }
}
