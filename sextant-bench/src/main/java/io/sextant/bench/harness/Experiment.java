package io.sextant.bench.harness;

import java.util.concurrent.Callable;
import picocli.CommandLine.ParentCommand;

/** A subcommand of the benchmark. */
public abstract class Experiment implements Callable<Integer> {
  @ParentCommand
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  protected BenchCommand bench;
}
