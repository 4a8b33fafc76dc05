package io.sextant.bench.harness;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A tool that has been set up for one task. */
public interface ToolSession extends AutoCloseable {
  /** One timed pass: what it took, and each query's matches. */
  record Pass(double seconds, List<List<ToolHit>> answers) {
    /**
     * Times {@code search}. Turning its hits into matches is the harness's work, so is not timed.
     */
    public static <H> Pass timed(Supplier<List<List<H>>> search, Function<H, ToolHit> toMatch) {
      Timed<List<List<H>>> hits = Timed.run(search);
      return new Pass(
          hits.seconds(),
          hits.value().stream().map(one -> one.stream().map(toMatch).toList()).toList());
    }
  }

  /** What an index cost to build, and what it takes to keep. */
  record Build(double seconds, double bytes) {
    /** Stands for a tool that has no build of its own to report. */
    public static final Build NONE = new Build(Double.NaN, Double.NaN);
  }

  /** Answers the task's first {@code queries} queries. */
  Pass search(int queries) throws IOException, InterruptedException;

  default Build build() {
    return Build.NONE;
  }

  /** Returns anything else that belongs in the tool's row, once it has searched. */
  default String note() {
    return "";
  }

  @Override
  default void close() throws IOException {}
}
