package io.sextant.bench.scaling;

import io.sextant.io.ColumnBatch;
import io.sextant.run.Execution;
import io.sextant.table.Result;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One operation of the table layer on columns in memory, from reading them to its last row. */
record TableRun(Spec spec, ColumnBatch data, Call call) {
  /** One of the methods of {@link Sextant}. */
  interface Call {
    Result on(Sextant sextant, Table data) throws IOException;
  }

  /** What a run took and gave. One that was stopped at its cap has no plan. */
  record Measured(double seconds, long rows, @Nullable String plan) {
    boolean finished() {
      return plan != null;
    }

    Measured orQuicker(Measured other) {
      return other.seconds < seconds ? other : this;
    }
  }

  /** Runs until done, or until {@code clock}, in nanoseconds, has advanced by the cap. */
  Measured measure(int threads, LongSupplier clock, double capSeconds) throws IOException {
    long cap = (long) (capSeconds * 1e9);
    long wallStart = System.nanoTime();
    long start = clock.getAsLong();
    // A clock of CPU time is slow to read, and never ahead of the wall clock.
    Execution execution =
        Execution.defaults()
            .withThreads(threads)
            .cancelWhen(
                () -> System.nanoTime() - wallStart > cap && clock.getAsLong() - start > cap);
    long[] rows = {0};
    String plan = null;
    try {
      Result result = call.on(new Sextant(spec).using(execution), Table.of("data", data));
      result.forEach(batch -> rows[0] += batch.size());
      plan = result.statistics().get("plan").orElseThrow().toString();
    } catch (CancellationException _) {
      // The time so far is a lower bound.
    }
    return new Measured((clock.getAsLong() - start) / 1e9, rows[0], plan);
  }
}
