package io.sextant.bench.file;

import io.sextant.bench.file.FileCase.Digest;
import io.sextant.bench.file.FileCase.Trial;
import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.Timed;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times each of {@link FileCases} beside the function of the same name in file_peers.py. */
@Command(name = "files", description = "Times each reader and writer beside pandas or NumPy.")
public final class FileSpeed extends Experiment {
  private static final int SMALL = 10_000;
  private static final double LIMIT = 2;

  /** A tool gets no more rounds once they have taken this long. */
  private static final double ENOUGH_SECONDS = 2;

  private static final String HEADER =
      """
      | Case | Rows | File | Sextant | First call | Peer | Peer's time | Ratio | Limit |
      | --- | ---: | ---: | ---: | ---: | --- | ---: | ---: | --- |
      """;

  enum Size {
    SMALL,
    LARGE
  }

  @Parameters(paramLabel = "CASE", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--size", description = "Only small (10,000 rows) or large.")
  List<Size> sizes = List.of(Size.values());

  @Option(names = "--files", paramLabel = "DIR", description = "Where generated files are kept.")
  Path folder = Path.of("sextant-bench/target/files");

  @Option(names = "--prepare", description = "Generate the files, and time nothing.")
  boolean prepare;

  @Override
  public Integer call() throws Exception {
    List<FileCase> all = FileCases.all();
    List<String> names = bench.select(all.stream().map(FileCase::name).toList(), wanted);
    List<FileCase> chosen = all.stream().filter(one -> names.contains(one.name())).toList();
    if (bench.list) {
      names.forEach(System.out::println);
      return 0;
    } else if (bench.forked != null) {
      run(chosen.stream().filter(one -> one.name().equals(bench.forked)).findAny().orElseThrow());
      return 0;
    }
    // Here, so that making a file does not warm the JVM that is timed.
    Files.createDirectories(folder);
    for (FileCase one : chosen) {
      one.sample().makeIn(folder, SMALL);
      if (sizes.contains(Size.LARGE)) {
        one.sample().makeIn(folder, one.largeRows());
      }
    }
    // The launcher's settings. Only on Linux does the JVM know of huge pages.
    bench.jvmFlags.addAll(
        0,
        List.of(
            "@" + BenchCommand.inCheckout("sextant-cli/src/main/dist/lib/jvm.options"),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseTransparentHugePages"));
    return prepare ? 0 : bench.forkEach(HEADER, names);
  }

  private void run(FileCase one) throws Exception {
    Trial small = one.trial(folder, SMALL);
    double first = small.run();
    long started = System.nanoTime();
    while (Timed.secondsSince(started) < bench.warmSeconds) {
      var _ = small.run();
    }
    if (sizes.contains(Size.SMALL)) {
      race(one, small, SMALL, MarkdownTable.time(first));
    }
    if (sizes.contains(Size.LARGE)) {
      race(one, one.trial(folder, one.largeRows()), one.largeRows(), "");
    }
    Files.deleteIfExists(one.written(folder, SMALL));
    Files.deleteIfExists(one.written(folder, one.largeRows()));
  }

  private void race(FileCase one, Trial trial, int rows, String first) throws Exception {
    double seconds = median(trial, rows);
    Path file = trial.file();
    List<String> cells = new ArrayList<>();
    cells.add("`" + one.name() + "`");
    cells.add(String.format(Locale.ROOT, "%,d", rows));
    cells.add(MarkdownTable.figure(Files.size(file) / 1e6, " MB"));
    cells.addAll(List.of(MarkdownTable.time(seconds), first));
    if (bench.noPeers) {
      cells.addAll(List.of("", "", "", ""));
    } else {
      String[] reply = askPeer(one, rows, file);
      double[] figures = Arrays.stream(reply).skip(1).mapToDouble(Double::parseDouble).toArray();
      Digest ours = trial.digest();
      Digest theirs = new Digest((long) figures[1], figures[2], (long) figures[3]);
      if (!ours.agreesWith(theirs)) {
        throw new IOException(one.name() + ": Sextant has " + ours + ", but the peer " + theirs);
      }
      double ratio = seconds / figures[0];
      cells.addAll(List.of(reply[0], MarkdownTable.time(figures[0])));
      cells.add(String.format(Locale.ROOT, "%.2fx", ratio));
      cells.add(MarkdownTable.figure(LIMIT, ratio <= LIMIT ? "x met" : "x missed"));
    }
    System.out.print(MarkdownTable.line(cells));
  }

  private double median(Trial trial, int rows) throws IOException {
    List<Double> times = new ArrayList<>();
    for (double spent = 0; times.size() < bench.rounds && spent < ENOUGH_SECONDS; ) {
      if (rows > SMALL) {
        // The peer also frees the last result before its clock starts.
        trial.forget();
        System.gc();
      }
      times.add(trial.run());
      spent += times.getLast();
    }
    return times.stream().sorted().toList().get((times.size() - 1) / 2);
  }

  private String[] askPeer(FileCase one, int rows, Path file) throws Exception {
    Process process =
        new ProcessBuilder(
                bench.python,
                BenchCommand.inCheckout("sextant-bench/file_peers.py").toString(),
                one.name(),
                one.sample().path(folder, rows).toString(),
                file.toString(),
                Integer.toString(bench.rounds),
                Double.toString(ENOUGH_SECONDS))
            .redirectError(Redirect.INHERIT)
            .start();
    String reply = process.inputReader().readAllAsString();
    if (process.waitFor() != 0) {
      throw new IOException("file_peers.py failed on " + one.name());
    }
    return reply.strip().split("\t", -1);
  }
}
