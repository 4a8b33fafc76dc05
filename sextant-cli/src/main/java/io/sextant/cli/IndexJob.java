package io.sextant.cli;

import io.sextant.io.IndexFolder;
import io.sextant.io.Source;
import io.sextant.run.Progress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** What the {@code index} commands share. They write no table, so they take only part of a job. */
@SuppressWarnings("NullAway.Init") // picocli sets the parent.
abstract class IndexJob implements Callable<Integer> {
  final Job job = new Job();

  @ParentCommand IndexCommand parent;
  @Mixin MetricOptions metric = job.metric;
  @Mixin RunOptions run = job.run;

  private volatile long bytesRead;
  private volatile long fileSize;

  @Option(names = "--stats", paramLabel = "FILE", description = OutputOptions.STATS)
  void stats(Path file) {
    job.output.stats = file;
  }

  Streams streams() {
    return parent.main.streams;
  }

  /**
   * Returns a file to index. Until it ends, the bytes read say more of the time left than the
   * stages of one segment's build, so they are shown in their place.
   */
  Source source(Path file) {
    Progress line = job.execution.progress();
    Progress shown =
        (stage, done, total) -> {
          if (bytesRead < fileSize) {
            line.update("indexing", bytesRead, fileSize);
          } else {
            line.update(stage, done, total);
          }
        };
    job.execution = job.execution.withProgress(shown);
    return job.source(
        file,
        (_, done, total) -> {
          bytesRead = done;
          fileSize = total;
          line.update("indexing", done, total);
        });
  }

  void report(String verb, IndexFolder.Change change, Path folder) {
    job.stats.lap("build_seconds");
    job.stats.putIndex(change.statistics());
    job.stats.put("queries", 0);
    job.stats.put("hits", 0);
    // Reading goes on all through a build, and counts as part of it.
    job.stats.put("read_seconds", 0);
    job.stats.put("search_seconds", 0);
    job.noteEmpty(change.records(), "will not be in the index");
    job.note(
        (verb + " " + IndexSummary.records(change.records().objects()) + "; " + folder + " holds ")
            + IndexSummary.records(change.statistics().objects()));
  }
}
