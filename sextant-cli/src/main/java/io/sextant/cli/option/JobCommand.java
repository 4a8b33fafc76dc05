package io.sextant.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.plugin.UserMetric;
import io.sextant.cli.terminal.Failures;
import io.sextant.cli.terminal.Interruption;
import io.sextant.cli.terminal.ProgressLine;
import io.sextant.cli.terminal.Streams;
import io.sextant.io.Source;
import io.sextant.run.Execution;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.FieldSpec;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A command that translates its options into a call of the table layer. */
@SuppressWarnings("NullAway.Init") // install() and call() set the rest before the work starts.
public abstract class JobCommand implements Callable<Integer> {
  /** Puts an option after those of the settings in the help. */
  protected static final int LAST = 1000;

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      order = LAST + 1,
      description = "Write the times and distance calls to FILE as JSON.")
  protected @Nullable Path statsFile;

  @Option(
      names = "--quiet",
      order = LAST + 2,
      description = "Show no progress and no notes, only errors.")
  boolean quiet;

  protected final SettingOptions options;
  protected CommandSpec command;
  protected Spec spec;
  protected Streams streams;
  protected OutputFiles files;
  protected Interruption interruption;
  private ProgressLine progress;

  /** Room for a message, if a user's metric fills the heap and keeps what it took. */
  @SuppressWarnings("unused")
  private byte @Nullable [] reserve = new byte[1 << 18];

  protected JobCommand(Operation operation) {
    options = new SettingOptions(operation);
  }

  /** Adds the options of this command's settings to its model. */
  public void install(CommandSpec model, Streams standard) {
    command = model;
    streams = standard;
    options.addTo(model, _ -> true);
  }

  /** Returns the files that the command reads, which no output may replace. */
  protected Stream<Path> inputs() {
    return command.positionalParameters().stream()
        .flatMap(given ->
            given.<Object>getValue() instanceof Path file ? Stream.of(file) : Stream.empty());
  }

  /** Checks the command's own options, and adds its outputs to {@link #files}. */
  protected void prepare() throws IOException {}

  /** Does the work. */
  protected abstract JobStatistics run(Sextant sextant) throws IOException;

  /** Is told the figures once the outputs are in place. */
  protected void finish(JobStatistics statistics) {}

  @Override
  public Integer call() {
    try {
      execute();
      return 0;
    } catch (IOException | RuntimeException | VirtualMachineError fault) {
      return Failures.report(fault, message -> streams.tell(options.reword(message)));
    }
  }

  private void execute() throws IOException {
    spec = options.read(command.commandLine().getParseResult());
    try (ProgressLine line =
            new ProgressLine(streams.err(), streams.errIsTerminal() && !quiet, System::nanoTime)
                .started();
        Interruption signal = new Interruption(line);
        OutputFiles outputs = new OutputFiles(allInputs())) {
      progress = line;
      interruption = signal;
      files = outputs;
      prepare();
      files.add("--stats", statsFile);
      Execution execution = Execution.defaults().withProgress(line).cancelWhen(signal::happened);
      Sextant sextant = new Sextant(spec).using(execution).notingTo(this::note);
      JobStatistics statistics;
      try {
        statistics = run(sextant.withCustomMetrics(UserMetric::named));
      } finally {
        reserve = null;
      }
      // Ctrl-C also ends the program that feeds a pipe, which looks like the end of the input.
      signal.check();
      files.commit("--output");
      files.write("--stats", out -> out.write(statistics.toJson().getBytes(UTF_8)));
      finish(statistics);
    }
  }

  private List<Path> allInputs() {
    Stream<String> metrics =
        Stream.concat(
            spec.get(Setting.METRIC).stream(),
            spec.list(Setting.FIELD).stream().map(FieldSpec::metric));
    Stream<String> named =
        Stream.concat(
            metrics.filter(UserMetric::isFile),
            spec.get(Setting.MATRIX).stream().filter(name -> !name.equalsIgnoreCase("mpam")));
    List<Path> given = inputs().toList();
    UsageException.check(
        given.stream().filter(OutputFiles::isStandard).count() < 2,
        "only one of the two files can be standard input");
    return Stream.concat(
            named.map(Path::of),
            given.stream().map(file -> OutputFiles.isStandard(file) ? Path.of("/dev/stdin") : file))
        .toList();
  }

  /** Returns a file or a saved index, or standard input for {@code -}. */
  protected Table table(Path file) {
    return OutputFiles.isStandard(file) ? Table.of(source(file)) : Table.of(file);
  }

  /** Returns a file, or standard input for {@code -}. */
  protected Source source(Path file) {
    return OutputFiles.isStandard(file)
        ? Source.of("standard input", progress.yieldingTo(streams.in()))
        : Source.of(file);
  }

  protected OutputStream standardOutput() {
    return progress.yieldingTo(streams.out(), streams.outIsTerminal());
  }

  protected void print(String text) throws IOException {
    standardOutput().write(text.getBytes(UTF_8));
  }

  protected void note(String message) {
    if (!quiet) {
      progress.makeWayFor(() -> streams.tell(options.reword(message)));
    }
  }
}
