package io.sextant.bench;

import io.sextant.Plan;
import io.sextant.bench.harness.Contest;
import io.sextant.bench.harness.Result;
import io.sextant.bench.harness.Table;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.peer.Commands;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.Sextant;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The benchmark command. An experiment that is not a race against peers is a subcommand of it. */
@Command(
    name = "sextant-bench/run",
    description = "Times Sextant and its peers in turn, and checks that their answers agree.",
    showDefaultValues = true,
    sortOptions = false,
    subcommands = {
      Calls.class,
      ClusterPeers.class,
      EmbeddingPaper.class,
      FastMapShare.class,
      FileSpeed.class,
      Growth.class,
      PivotPaper.class,
      Planning.class,
      Saved.class,
      Scale.class,
      SparseMapSaving.class
    })
public final class Bench implements Callable<Integer> {
  @Parameters(
      paramLabel = "WORKLOAD",
      description = "Names, or the starts of names, such as words. With none, all are run.")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The folder that holds the data files, or their folders.")
  Path data = Path.of("data");

  @Option(names = "--python", paramLabel = "PATH", description = "Python with environment.yml.")
  String python = "python3";

  @Option(
      names = "--fpsim2-python",
      paramLabel = "PATH",
      description = "Python with environment-fpsim2.yml.")
  String fpSim2Python = "python3";

  @Option(names = "--no-peers", description = "Run Sextant alone.")
  boolean noPeers;

  @Option(names = "--rounds", paramLabel = "N", description = "Timings for each median.")
  int rounds = 5;

  @Option(names = "--warm", paramLabel = "SECONDS", description = "Warm-up for each tool.")
  double warmSeconds = 2;

  @Option(names = "--plan", paramLabel = "PLAN", description = "Force one of Sextant's plans.")
  Plan plan = Plan.AUTO;

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "A flag for each workload's JVM, such as --jvm=-XX:UseAVX=2. Repeatable.")
  List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--list", description = "Print the workloads' names.")
  boolean list;

  @Option(names = "--help", usageHelp = true, description = "Print this help.")
  boolean help;

  /** Set on a forked JVM, to the one workload that it runs. */
  @Option(names = "--forked", hidden = true)
  @Nullable String forked;

  @Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  CommandSpec spec;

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
      return forkEach(Table.HEADER, chosen.stream().map(Workload::name).toList());
    }
    for (Workload<?> workload : chosen) {
      if (workload.name().equals(forked)) {
        Workload<?> entered = noPeers ? workload.withoutPeers() : workload;
        List<Result> results = new Contest(rounds, warmSeconds).run(entered);
        System.out.print(Table.rows(workload.name(), workload.target(), results));
      }
    }
    return 0;
  }

  private List<Workload<?>> chosen() {

    List<Workload<?>> all =
        new Workloads(
                new Tasks(new DataFolder(data)),
                new Sextant(plan, 1),
                new Python(python, fpSim2Python, inCheckout("sextant-bench/peers.py")),
                inCheckout("sextant"))
            .all();
    List<String> names = select(all.stream().map(Workload::name).toList(), wanted);
    return all.stream().filter(workload -> names.contains(workload.name())).toList();
  }

  /** Returns the names that begin with one of {@code starts}, or all if there is none. */
  List<String> select(Collection<String> names, List<String> starts) {
    for (String start : starts) {
      if (names.stream().noneMatch(name -> name.startsWith(start))) {
        throw new ParameterException(
            spec.commandLine(), "No name starts with " + start + "; there are " + names);
      }
    }
    return names.stream()
        .filter(name -> starts.isEmpty() || starts.stream().anyMatch(name::startsWith))
        .toList();
  }

  /** Returns a file of the project. */
  static Path inCheckout(String name) {
    return Path.of(System.getProperty("sextant.root", "."), name);
  }

  /** Runs a command that prints its own tables again in a forked JVM, which has the Vector API. */
  int forkWhole() throws IOException, InterruptedException {
    return fork("all");
  }

  /** Prints a table, whose rows come from running this command again for each name. */
  int forkEach(String header, List<String> names) throws IOException, InterruptedException {
    System.out.print(header);
    int status = 0;
    for (String name : names) {
      if (fork(name) != 0) {
        System.out.println("| `" + name + "` | **failed** |");
        status = 1;
      }
    }
    return status;
  }

  /** Runs a workload in its own JVM, so that it inherits no other's JIT profile or heap. */
  private int fork(String name) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Commands.java()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("--add-modules=jdk.incubator.vector");
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Bench.class.getName()));
    command.add("--forked=" + name);
    command.addAll(spec.commandLine().getParseResult().originalArgs());
    ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(Redirect.INHERIT);
    builder.environment().put("SEXTANT_JAVA_OPTS", String.join(" ", jvmFlags));
    Process process = builder.start();
    try (BufferedReader errors = process.errorReader()) {
      // On a terminal the JVM's notice would come between the table's rows.
      errors.lines().filter(line -> !line.contains("Using incubator")).forEach(System.err::println);
    }
    return process.waitFor();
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
