package io.sextant.internal.join;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Fetches queries in order, and tells the filter of each run of them that it likes to share. */
public final class Queries<T> {
  private final JoinSearcher<T> finder;
  private final IntFunction<T> source;
  private final int count;
  private final int run;
  private List<T> announced = List.of();

  /** Takes {@code count} queries in runs of at most {@code run}, each from its start. */
  public Queries(JoinSearcher<T> finder, int run, int count, IntFunction<T> source) {
    this.finder = finder;
    this.count = count;
    this.source = source;
    this.run = run;
  }

  public T get(int step) {
    if (run == 1) {
      return source.apply(step);
    } else if (step % run == 0) {
      announced = IntStream.range(step, Math.min(count, step + run)).mapToObj(source).toList();
      finder.announce(announced);
    }
    return announced.get(step % run);
  }
}
