package io.sextant.cli.search;

import io.sextant.cli.option.ReportCommand;
import io.sextant.table.ClusterResult;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "cluster",
    description = "Give every record its group.",
    customSynopsis = "sextant cluster DATA (-r R | --min-similarity S | --rule hdbscan) [OPTIONS]",
    footer = {
      "%nExamples:",
      "  sextant cluster firms.csv --column name --id id --ignore-case -r 2",
      "  sextant cluster molecules.fps --rule butina --min-similarity 0.65",
      "  sextant cluster umis.tsv --column umi --rule directional --count-column n -r 1",
      "  sextant cluster base.npy --rule hdbscan --min-cluster-size 10"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class ClusterCommand extends ReportCommand {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  public ClusterCommand() {
    super(Operation.CLUSTER);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    ClusterResult groups = sextant.cluster(table(dataFile));
    return write(() -> ClusterReport.of(groups), groups.rows());
  }
}
