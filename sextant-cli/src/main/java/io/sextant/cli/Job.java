package io.sextant.cli;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.Source;
import io.sextant.io.Tally;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import io.sextant.run.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The options and the steps of every command that reads records and writes results. */
@SuppressWarnings("NullAway.Init") // run() sets the rest before the work starts.
final class Job {
  interface Work {
    void run() throws IOException;
  }

  @Mixin MetricOptions metric = new MetricOptions();
  @Mixin InputOptions input = new InputOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin RunOptions run = new RunOptions();

  final Stats stats = new Stats();
  final SavedInputs saved = new SavedInputs(this);
  DataReader reader;
  Output out;
  Execution execution;
  ProgressLine progress;
  Interruption interruption;

  private Streams streams;

  /**
   * Checks the options, opens the outputs, does the work, and puts the outputs in place.
   *
   * @param inputs the files that no output may replace
   * @return the exit status
   */
  int run(Streams streams, Work work, @Nullable Path... inputs) throws IOException {
    this.streams = streams;
    reader = input.reader(metric).notingTo(this::note);
    try (ProgressLine line = run.progress(streams);
        Interruption signal = new Interruption(line);
        Output opened = output.open(metric.inputsWith(inputs), streams, line);
        saved) {
      progress = line;
      interruption = signal;
      out = opened;
      execution = run.execution(line).cancelWhen(signal::happened);
      stats.start();
      work.run();
      // Ctrl-C also ends the program that feeds a pipe, which looks like the end of the input.
      interruption.check();
      out.commit(stats);
    }
    return 0;
  }

  Source source(Path file) {
    return source(file, progress);
  }

  Source source(Path file, Progress reading) {
    Source source =
        InputOptions.isStandard(file)
            ? Source.of("standard input", progress.yieldingTo(streams.in()))
            : Source.of(file);
    return source.reportingTo((stage, done, total) -> {
      interruption.check();
      reading.update(stage, done, total);
    });
  }

  /** Reads a file, and tells the {@code outcome} of any records with nothing to compare. */
  Dataset<?> read(Path file, String outcome) throws IOException {
    return noteEmpty(saved.readFirst(file), outcome);
  }

  <T> IndexBuilder<T> builder(Metric<T> measure) {
    return Index.builder(measure).seed(run.seed).using(execution);
  }

  /** Says how many records have nothing to compare, so that none goes missing unnoticed. */
  Dataset<?> noteEmpty(Dataset<?> dataset, String outcome) {
    noteNone(dataset.name(), dataset.records(), this::note);
    noteEmpty(dataset.tally(), outcome);
    return dataset;
  }

  void noteEmpty(Tally read, String outcome) {
    noteEmpty(read, outcome, this::note);
  }

  static void noteNone(String file, long records, Consumer<String> notes) {
    if (records == 0) {
      notes.accept(file + ": no records were read");
    }
  }

  static void noteEmpty(Tally read, String outcome, Consumer<String> notes) {
    Consumer<String> about = note -> notes.accept(read.file() + ": " + note + ", and " + outcome);
    note(read.empty(), "has", "have", "an empty cell to compare", about);
    note(read.keyless(), "has", "have", "an empty cell for --same or --different", about);
    note(read.tooShort(), "is", "are", "shorter than a fragment", about);
  }

  private static void note(
      long records, String one, String several, String rest, Consumer<String> notes) {
    if (records > 0) {
      notes.accept(
          (records == 1 ? "1 record " + one : records + " records " + several) + " " + rest);
    }
  }

  void note(String message) {
    if (!run.quiet) {
      progress.makeWayFor(() -> streams.tell(message));
    }
  }
}
