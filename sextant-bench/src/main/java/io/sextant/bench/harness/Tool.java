package io.sextant.bench.harness;

/**
 * Sextant or a peer.
 *
 * @param maxQueries the most queries that the tool is given, which keeps a slow one's rounds short
 */
public record Tool<T>(String name, Accuracy accuracy, int maxQueries, Builder<T> builder) {
  /** Builds the tool's index. */
  public interface Builder<T> {
    ToolSession build(Task<T> task) throws Exception;
  }

  /** How closely a peer's answers must agree with Sextant's. */
  public enum Accuracy {
    /** The same distances, to the last bit. */
    EXACT(0),
    /** The same distances, but summed in another order. */
    DOUBLE(1e-12),
    /** The same distances, but worked out in float32 from norms and dot products. */
    FLOAT(1e-3),
    /** The same objects, with no distances. */
    IDS(Double.NaN),
    /** Some of the hits, perhaps among other objects. */
    PARTIAL(Double.NaN),
    /** No hits: the tool is only a baseline for time. */
    NONE(Double.NaN);

    final double relativeError;

    Accuracy(double relativeError) {
      this.relativeError = relativeError;
    }
  }

  public Tool(String name, Accuracy accuracy, Builder<T> builder) {
    this(name, accuracy, Integer.MAX_VALUE, builder);
  }

  /**
   * Returns a copy that makes a single pass, for a tool that takes seconds and needs no warm-up.
   */
  public Tool<T> timedOnce() {
    return new Tool<>(
        name,
        accuracy,
        maxQueries,
        task -> {
          try (ToolSession searcher = builder.build(task)) {
            ToolSession.Pass pass = searcher.search(Math.min(maxQueries, task.queries().size()));
            return _ -> pass;
          }
        });
  }

  /** Returns a copy that answers only the first {@code queries} queries. */
  public Tool<T> onFirst(int queries) {
    return new Tool<>(name, accuracy, queries, builder);
  }
}
