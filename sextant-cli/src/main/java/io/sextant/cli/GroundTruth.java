package io.sextant.cli;

import io.sextant.io.OutputFormat;
import io.sextant.io.internal.format.vector.IvecsWriter;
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

  /** The query whose row is being gathered, and the neighbours that it has so far. */
  private int query;

  private final int[] neighbours;
  private int found;

  GroundTruth(Job job, Sides<?> sides, FindOptions find) {
    this.job = job;
    this.sides = sides;
    neighbours = new int[Objects.requireNonNull(find.k)];
    rows = new IvecsWriter(job.out.results(), neighbours.length);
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
      endRowsBefore(sides.queries().recordOf(leftId));
      neighbours[found++] = sides.data().recordOf(rightId);
      written++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void endRowsBefore(int next) throws IOException {
    if (next < query) {
      throw new IllegalStateException("query " + next + " came after " + query);
    }
    for (; query < next; query++) {
      rows.add(neighbours, found);
      found = 0;
    }
  }

  @Override
  public long finish() throws IOException {
    job.stats.lap("search_seconds");
    endRowsBefore(sides.queries().records());
    rows.finish();
    job.stats.lap("write_seconds");
    return written;
  }
}
