package io.sextant.cli;

import io.sextant.Search;
import io.sextant.cli.ClusterOptions.Groups;
import io.sextant.cli.Output.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cluster",
    description = "Give every record its group.",
    customSynopsis = "sextant cluster DATA (-r R | --min-similarity S) [--rule R] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  sextant cluster firms.csv --column name --id id --ignore-case -r 2",
      "  sextant cluster molecules.fps --rule butina --min-similarity 0.65",
      "  sextant cluster umis.tsv --column umi --rule directional --count-column n -r 1"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class ClusterCommand implements Callable<Integer> {
  @ParentCommand Main main;

  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  @Mixin ClusterOptions options = new ClusterOptions();
  @Mixin ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    Search search = options.check();
    options.job.saved.follow(dataFile, null, options.match);
    options.job.output.also(Kind.REPORT, report.file);
    return options.job.run(main.streams, () -> cluster(options.job, search), dataFile);
  }

  private void cluster(Job job, Search search) throws IOException {
    options.reader();
    Groups groups = options.group(job.read(dataFile, MatchOptions.NO_MATCH), search);
    ClusterTable rows = new ClusterTable(groups);
    if (job.out.wants(Kind.REPORT)) {
      job.out.commit(ClusterReport.of(groups, options.rule, rows));
      job.stats.lap("report_seconds");
    }
    rows.writeAll(job.out.table(rows.columns()), job.progress);
    job.stats.lap("write_seconds");
  }
}
