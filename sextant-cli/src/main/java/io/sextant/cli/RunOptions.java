package io.sextant.cli;

import io.sextant.run.Execution;
import io.sextant.run.Progress;
import picocli.CommandLine.Option;

/** Threads, randomness, and what is said on standard error. */
final class RunOptions {
  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--seed", paramLabel = "N", description = "Seeds random choices. Default: 0.")
  long seed;

  @Option(names = "--quiet", description = "Show no progress and no notes, only errors.")
  boolean quiet;

  ProgressLine progress(Streams streams) {
    return new ProgressLine(streams.err(), streams.errIsTerminal() && !quiet, System::nanoTime)
        .started();
  }

  Execution execution(Progress progress) {
    return WrongCall.ifRefused(
        () -> Execution.defaults().withThreads(threads).withProgress(progress));
  }
}
