package io.sextant.bench.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The options that all benchmarks share, and the forking of a JVM for each case. */
public abstract class BenchCommand {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The folder that holds the data files, or their folders.")
  public Path data = Path.of("data");

  @Option(
      names = "--python",
      scope = ScopeType.INHERIT,
      paramLabel = "PATH",
      description = "Python with environment.yml.")
  public String python = "python3";

  @Option(
      names = "--fpsim2-python",
      paramLabel = "PATH",
      description = "Python with environment-fpsim2.yml.")
  public String fpSim2Python = "python3";

  @Option(
      names = "--edlib-python",
      paramLabel = "PATH",
      description = "Python with environment-edlib.yml.")
  public String edlibPython = "python3";

  @Option(names = "--no-peers", scope = ScopeType.INHERIT, description = "Run Sextant alone.")
  public boolean noPeers;

  @Option(
      names = "--rounds",
      scope = ScopeType.INHERIT,
      paramLabel = "N",
      description = "Timings for each median.")
  public int rounds = 5;

  @Option(names = "--warm", paramLabel = "SECONDS", description = "Warm-up for each tool.")
  public double warmSeconds = 2;

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "A flag for each workload's JVM, such as --jvm=-XX:UseAVX=2. Repeatable.")
  public List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--list", scope = ScopeType.INHERIT, description = "Print the workloads' names.")
  public boolean list;

  @Option(
      names = "--help",
      scope = ScopeType.INHERIT,
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  /** Set on a forked JVM, to the one workload that it runs. */
  @Option(names = "--forked", hidden = true)
  public @Nullable String forked;

  @Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  public CommandSpec spec;

  /** Returns the names that begin with one of {@code starts}, or all if there is none. */
  public List<String> select(Collection<String> names, List<String> starts) {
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
  public static Path inCheckout(String name) {
    return Path.of(System.getProperty("sextant.root", "."), name);
  }

  /** Runs a command that prints its own tables again in a forked JVM, which has the Vector API. */
  public int forkWhole() throws IOException, InterruptedException {
    return fork("all");
  }

  /** Prints a table, whose rows come from running this command again for each name. */
  public int forkEach(String header, List<String> names) throws IOException, InterruptedException {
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
    List<String> command = new ArrayList<>(List.of(java()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("--add-modules=jdk.incubator.vector");
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), getClass().getName()));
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

  /** Returns the path of the running {@code java}. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
