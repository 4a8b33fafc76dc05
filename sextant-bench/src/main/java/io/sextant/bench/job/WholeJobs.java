package io.sextant.bench.job;

import static io.sextant.bench.harness.MarkdownTable.figure;
import static io.sextant.bench.harness.MarkdownTable.time;
import static io.sextant.bench.harness.MarkdownTable.verdict;
import static io.sextant.bench.job.ProcessRun.NO_LIMIT;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Times whole jobs beside a short script or a specialist's program: from file to file, and as calls
 * in a warm Python process.
 */
@Command(
    name = "jobs",
    description =
        "Times whole commands and Python calls beside their peers, and compares the results.",
    showDefaultValues = true,
    sortOptions = false)
public final class WholeJobs extends Experiment {
  private static final String COMMAND_HEADER =
      """
      | Job | Sextant | Start | Reading | Build | Search | Writing | Peer | Peer's time | Speed-up | Must | Aim | Results |
      | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- | ---: | ---: | --- | --- | --- |
      """;
  private static final String PYTHON_HEADER =
      """
      | Job | Python call | Peer | Peer's time | Speed-up | Must | Aim | Results |
      | --- | ---: | --- | ---: | ---: | --- | --- | --- |
      """;
  private static final List<String> PHASES = List.of("read", "build", "search", "write");
  private static final List<String> SOURCES =
      List.of(
          "cities.csv.gz",
          "fashion-mnist-base.npy.gz",
          "fashion-mnist-query.npy.gz",
          "journal-names.csv.gz",
          "papers-acm.csv.gz",
          "papers-dblp.csv.gz",
          "tcr-cdr3-vdjdb.tsv.gz");

  /** How a job is started. */
  enum Way {
    COMMAND,
    PYTHON
  }

  @Option(names = "--warm", paramLabel = "SECONDS", description = "Warm-up of each Python call.")
  double warmSeconds = 5;

  @Parameters(paramLabel = "JOB", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = "--through",
      paramLabel = "WAY",
      split = ",",
      description = "command, python or both. The latter needs Sextant in the Python of --python.")
  List<Way> ways = List.of(Way.values());

  @Option(names = "--launcher", paramLabel = "PATH", description = "The sextant script to time.")
  Path launcher = BenchCommand.inCheckout("sextant");

  @Option(
      names = "--baseline",
      paramLabel = "PATH",
      description = "The script of release 0.1.0, whose time scales the musts in seconds.")
  @Nullable Path baseline;

  @Option(
      names = "--minilm",
      paramLabel = "DIR",
      description = "The folder of minilm-base.npy and minilm-query.npy. Default: that of --data.")
  @Nullable Path minilm;

  @Option(names = "--starcode", paramLabel = "PATH", description = "The program starcode.")
  String starcode = "starcode";

  @Option(names = "--compairr", paramLabel = "PATH", description = "The program CompAIRR.")
  String compairr = "compairr";

  @Option(names = "--inputs", paramLabel = "DIR", description = "Where generated inputs are kept.")
  Path inputs = BenchCommand.inCheckout("sextant-bench/target/jobs");

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the generated inputs.")
  String seed = "1";

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> names = bench.select(WholeJob.ALL.stream().map(WholeJob::name).toList(), wanted);
    if (bench.list) {
      names.forEach(System.out::println);
      return 0;
    }
    generateInputs();
    boolean sound = true;
    for (Way way : ways) {
      sound &= table(way, names);
    }
    return sound ? 0 : 1;
  }

  /** Prints one way's table, and returns false if any job fails or its results differ. */
  private boolean table(Way way, List<String> names) throws IOException, InterruptedException {
    if (way == Way.COMMAND) {
      // A launcher may build on its first run.
      ProcessRun.of(List.of(launcher.toString(), "--version"), NO_LIMIT);
    }
    System.out.print(way == Way.COMMAND ? COMMAND_HEADER : PYTHON_HEADER);
    boolean sound = true;
    for (WholeJob job : WholeJob.ALL) {
      if (names.contains(job.name())) {
        try (ScratchFolder outputs = new ScratchFolder()) {
          Path ours = outputs.file("sextant." + job.output());
          Path theirs = outputs.file("peer." + job.output());
          sound &= way == Way.COMMAND ? race(job, ours, theirs) : raceInPython(job, ours, theirs);
        } catch (IOException fault) {
          System.out.println("| `" + job.name() + "` | **failed** |");
          System.err.println(fault.getMessage());
          sound = false;
        }
      }
    }
    System.out.println();
    return sound;
  }

  private void generateInputs() throws IOException, InterruptedException {
    Path mark = inputs.resolve("seed");
    if (Files.exists(mark) && Files.readString(mark).equals(seed)) {
      return;
    }
    Files.createDirectories(inputs);
    Files.deleteIfExists(mark);
    List<String> command = words("{python} {scripts}/inputs.py {in} " + seed, inputs);
    for (String source : SOURCES) {
      command.add(new DataFolder(bench.data).find(source).toString());
    }
    ProcessRun.of(command, NO_LIMIT);
  }

  /** Prints the job's row, and returns false if the results differ. */
  private boolean race(WholeJob job, Path ourFile, Path theirFile)
      throws IOException, InterruptedException {
    List<String> arguments = words(job.sextant(), ourFile);
    List<ProcessRun> ours = new ArrayList<>();
    List<ProcessRun> theirs = new ArrayList<>();
    List<ProcessRun> old = new ArrayList<>();
    String absent = bench.noPeers ? "not run" : "";
    for (int round = 0; round < bench.rounds; round++) {
      if (absent.isEmpty()) {
        try {
          Files.deleteIfExists(theirFile);
          theirs.add(ProcessRun.of(words(job.peer(), theirFile), NO_LIMIT));
        } catch (IOException fault) {
          System.err.println(fault.getMessage());
          absent = "**the peer is absent or failed**";
        }
      }
      if (baseline != null && job.must() instanceof WholeJob.Seconds) {
        old.add(ProcessRun.ofSextant(baseline, arguments, ourFile, NO_LIMIT));
      }
      ours.add(ProcessRun.ofSextant(launcher, arguments, ourFile, NO_LIMIT));
    }
    String results = absent.isEmpty() ? compare(job, ourFile, theirFile) : absent;
    print(job, ProcessRun.median(ours), ProcessRun.median(theirs), ProcessRun.median(old), results);
    return !results.contains("differ");
  }

  /** As {@link #race}, but one Python process makes all the calls and times them. */
  private boolean raceInPython(WholeJob job, Path ourFile, Path theirFile)
      throws IOException, InterruptedException {
    String script = "{python} {scripts}/warm.py " + bench.rounds + " " + warmSeconds + " {out} ";
    List<String> command = words(script + job.sextant() + " --", ourFile);
    if (!bench.noPeers) {
      command.addAll(words(job.peer(), theirFile));
    }
    // Any warnings come before the times.
    String[] times =
        ProcessRun.of(command, NO_LIMIT).text().lines().toList().getLast().split(" ", 2);
    double ours = Double.parseDouble(times[0]);
    double theirs = Double.parseDouble(times[1]);
    double speedUp = theirs / ours;
    String results = bench.noPeers ? "not run" : compare(job, ourFile, theirFile);
    System.out.print(
        MarkdownTable.line(
            List.of(
                "`" + job.name() + "`",
                time(ours),
                job.peerName(),
                time(theirs),
                figure(speedUp, "x"),
                judge(speedUp, job.pythonMust()),
                judge(speedUp, job.aim()),
                results)));
    return !results.contains("differ");
  }

  private String compare(WholeJob job, Path ours, Path theirs)
      throws IOException, InterruptedException {
    List<String> command = words("{python} {scripts}/compare.py {out} " + job.check(), theirs);
    command.add(2, ours.toString());
    String[] counts = ProcessRun.of(command, NO_LIMIT).text().split(" ", 2);
    return counts[0].equals("0")
        ? counts[1] + " agree"
        : "**" + counts[0] + " of " + counts[1] + " differ**";
  }

  private static void print(
      WholeJob job, ProcessRun ours, ProcessRun theirs, ProcessRun old, String results) {
    double[] phases = PHASES.stream().mapToDouble(p -> ours.statistic(p + "_seconds")).toArray();
    // What --stats does not count: starting the JVM, parsing the options, and exiting.
    double start = ours.seconds() - Arrays.stream(phases).sum();
    double speedUp = theirs.seconds() / ours.seconds();
    List<String> cells = new ArrayList<>();
    cells.addAll(List.of("`" + job.name() + "`", time(ours.seconds()), time(start)));
    Arrays.stream(phases).mapToObj(MarkdownTable::time).forEach(cells::add);
    cells.addAll(List.of(job.peerName(), time(theirs.seconds()), figure(speedUp, "x")));
    cells.add(
        switch (job.must()) {
          case WholeJob.SpeedUp(double times) -> judge(speedUp, times);
          case WholeJob.Seconds(double most, double then) -> {
            double limit = old.finished() ? most * old.seconds() / then : most;
            yield time(limit) + (ours.seconds() <= limit ? " met" : " missed");
          }
        });
    cells.addAll(List.of(judge(speedUp, job.aim()), results));
    System.out.print(MarkdownTable.line(cells));
  }

  private static String judge(double speedUp, double target) {
    return Double.isNaN(speedUp) ? figure(target, "x") : verdict(speedUp, target);
  }

  /** Splits a command before filling in its paths, which may hold spaces. */
  private List<String> words(String command, Path output) {
    return Stream.of(command.split(" "))
        .map(word ->
            word.replace("{python}", bench.python)
                .replace("{scripts}", BenchCommand.inCheckout("sextant-bench/jobs").toString())
                .replace("{starcode}", starcode)
                .replace("{compairr}", compairr)
                .replace("{threads}", "" + Runtime.getRuntime().availableProcessors())
                .replace("{minilm}", Objects.requireNonNullElse(minilm, bench.data).toString())
                .replace("{in}", inputs.toString())
                .replace("{out}", output.toString()))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
