package io.sextant.bench.peer;

import io.sextant.bench.harness.Heap;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.bench.harness.ToolHit;
import io.sextant.bench.harness.ToolSession;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A Java peer that keeps its index on the heap and answers one query a call. */
public final class HeapPeer<T, H> implements ToolSession {
  private final List<T> queries;
  private final Function<T, List<H>> index;
  private final Function<H, ToolHit> toMatch;
  private final Build build;

  /** Calls {@code builder}, which builds the index and returns the way to search it. */
  public HeapPeer(
      Task<T> task, Supplier<Function<T, List<H>>> builder, Function<H, ToolHit> toMatch) {
    this.queries = task.queries();
    this.toMatch = toMatch;
    long before = Heap.liveBytes();
    Timed<Function<T, List<H>>> built = Timed.run(builder);
    index = built.value();
    build = new Build(built.seconds(), (double) (Heap.liveBytes() - before));
  }

  @Override
  public Pass search(int count) {
    return Pass.timed(() -> queries.stream().limit(count).map(index).toList(), toMatch);
  }

  @Override
  public Build build() {
    return build;
  }
}
