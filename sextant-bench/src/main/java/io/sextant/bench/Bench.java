package io.sextant.bench;

import io.sextant.Plan;
import io.sextant.bench.calls.DistanceCalls;
import io.sextant.bench.calls.PivotPaper;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.embed.EmbeddingPaper;
import io.sextant.bench.embed.FastMapShare;
import io.sextant.bench.embed.SparseMapSaving;
import io.sextant.bench.experiment.AllowedShares;
import io.sextant.bench.experiment.ClusterPeers;
import io.sextant.bench.experiment.Growth;
import io.sextant.bench.experiment.Planning;
import io.sextant.bench.experiment.SavedIndexSpeed;
import io.sextant.bench.experiment.Scale;
import io.sextant.bench.file.FileSpeed;
import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Contest;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.ToolResult;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.job.WholeJobs;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.bench.scaling.Cliffs;
import io.sextant.bench.scaling.MetricSweep;
import io.sextant.bench.workload.Workloads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/**
 * The benchmark command. An experiment that is not a timing against peers is a subcommand of it.
 */
@Command(
    name = "sextant-bench/run",
    description = "Times Sextant and its peers in turn, and checks that their answers agree.",
    showDefaultValues = true,
    sortOptions = false,
    subcommands = {
      AllowedShares.class,
      DistanceCalls.class,
      Cliffs.class,
      ClusterPeers.class,
      EmbeddingPaper.class,
      FastMapShare.class,
      FileSpeed.class,
      Growth.class,
      MetricSweep.class,
      PivotPaper.class,
      Planning.class,
      SavedIndexSpeed.class,
      Scale.class,
      SparseMapSaving.class,
      WholeJobs.class
    })
public final class Bench extends BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "WORKLOAD",
      description = "Names, or the starts of names, such as words. With none, all are run.")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--plan", paramLabel = "PLAN", description = "Force one of Sextant's plans.")
  Plan plan = Plan.AUTO;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(Bench::reportInputError)
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (rounds < 1) {
      throw new ParameterException(spec.commandLine(), "--rounds must be at least 1");
    }
    List<Workload<?>> chosen = chosen();
    if (list) {
      chosen.forEach(workload -> System.out.println(workload.name()));
      return 0;
    }
    if (forked == null) {
      return forkEach(MarkdownTable.HEADER, chosen.stream().map(Workload::name).toList());
    }
    for (Workload<?> workload : chosen) {
      if (workload.name().equals(forked)) {
        Workload<?> entered = noPeers ? workload.withoutPeers() : workload;
        List<ToolResult> results = new Contest(rounds, warmSeconds).run(entered);
        System.out.print(MarkdownTable.rows(workload.name(), workload.target(), results));
      }
    }
    return 0;
  }

  private List<Workload<?>> chosen() {
    List<Workload<?>> all =
        new Workloads(
                new Tasks(new DataFolder(data)),
                new SextantTools(plan, 1),
                new Python(python, fpSim2Python, edlibPython, inCheckout("sextant-bench/peers.py")),
                inCheckout("sextant"))
            .all();
    List<String> names = select(all.stream().map(Workload::name).toList(), wanted);
    return all.stream().filter(workload -> names.contains(workload.name())).toList();
  }

  private static int reportInputError(
      Exception error, CommandLine command, CommandLine.ParseResult arguments) throws Exception {
    if (!(error instanceof IOException)) {
      throw error;
    }
    command.getErr().println(error.getMessage());
    return 1;
  }
}
