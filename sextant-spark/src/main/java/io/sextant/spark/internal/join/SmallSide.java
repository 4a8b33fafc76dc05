package io.sextant.spark.internal.join;

import io.sextant.run.Execution;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The side of a join that is broadcast. An executor's tasks share one copy, and so one index. It is
 * a plain class, so that Kryo can move it.
 */
final class SmallSide implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[][] chunks;
  private transient @Nullable List<Copy> copies;
  private transient @Nullable Block<?> block;

  SmallSide(List<byte[]> chunks) {
    this.chunks = chunks.toArray(byte[][]::new);
  }

  long bytes() {
    return Stream.of(chunks).mapToLong(chunk -> chunk.length).sum();
  }

  synchronized List<Copy> copies() {
    if (copies == null) {
      copies = Stream.of(chunks).flatMap(chunk -> new Chunk(chunk).copies().stream()).toList();
    }
    return copies;
  }

  /** The other tasks wait meanwhile, so the build may take their threads. */
  @SuppressWarnings("unchecked") // A side serves one join.
  private synchronized <T> Block<T> block(Question<T> question, long queries, Execution execution) {
    if (block == null) {
      block = new Block<>(question, copies(), queries, question.wanted().radius(), execution);
    }
    return (Block<T>) block;
  }

  /** Returns the work of some batches of askers, of so many in all, when this is the right side. */
  <T> Work<T> askedBy(
      Question<T> question, Iterator<List<Copy>> batches, long queries, Execution execution) {
    return () ->
        Lazy.map(
            batches,
            askers -> new Meeting<>(block(question, queries, execution), askers, execution));
  }

  /** Returns the work on some batches of the right side, when this is the left. */
  <T> Work<T> asking(Question<T> question, Iterator<List<Copy>> batches, Execution execution) {
    double radius = question.wanted().radius();
    return () ->
        Lazy.map(
            batches,
            batch ->
                new Meeting<>(
                    new Block<>(question, batch, copies().size(), radius, execution),
                    copies(),
                    execution));
  }
}
