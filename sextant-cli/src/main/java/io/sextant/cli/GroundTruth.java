package io.sextant.cli;

import io.sextant.io.IvecsWriter;
import io.sextant.io.OutputFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The nearest records of each query, by number, as {@code ivecs}. */
final class GroundTruth implements Pairs {
  private final Job job;
  private final Sides<?> sides;
  private final IvecsWriter rows;
  private long written;

  GroundTruth(Job job, Sides<?> sides, FindOptions find) {
    this.job = job;
    this.sides = sides;
    rows = new IvecsWriter(job.out.results(), Objects.requireNonNull(find.k));
  }

  /** Lets the output be ivecs, or says why it cannot be. */
  static void allow(Job job, FindOptions find, Path first, @Nullable Path second) {
    if (job.output.format() == OutputFormat.IVECS) {
      WrongCall.check(
          find.k != null && !find.ties && !find.count,
          "ivecs has k numbers in every row, so it needs -k, and takes no --ties or --count");
      WrongCall.check(
          Objects.requireNonNull(find.k) <= IvecsWriter.MAX_WIDTH,
          "ivecs takes a -k of at most " + IvecsWriter.MAX_WIDTH);
      WrongCall.check(
          !job.saved.has(first) && !job.saved.has(second),
          "ivecs holds records' numbers in a file, but a saved index has only ids; name the file");
    }
    job.output.allowing(OutputFormat.IVECS);
  }

  @Override
  public void accept(long leftId, long rightId, double distance) {
    try {
      rows.add(sides.queries().recordOf(leftId), sides.data().recordOf(rightId));
      written++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long finish() throws IOException {
    job.stats.lap("search_seconds");
    rows.finish(sides.queries().records());
    job.stats.lap("write_seconds");
    return written;
  }
}
