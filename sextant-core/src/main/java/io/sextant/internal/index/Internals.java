package io.sextant.internal.index;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Fact;
import io.sextant.run.Execution;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets the library's other packages see behind the public types, which then need not show it. */
public abstract class Internals {
  private static volatile @Nullable Internals opened;

  /** Is called by {@link Index} as it loads. */
  public static void open(Internals internals) {
    opened = internals;
  }

  public static Internals get() {
    try {
      MethodHandles.lookup().ensureInitialized(Index.class);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("Index is public", impossible);
    }
    return Objects.requireNonNull(opened);
  }

  public abstract <T> JoinInput<T> source(Index<T> index);

  public abstract <T> IndexConfig<T> config(IndexBuilder<T> builder);

  public abstract SearchGoal goal(Search search, Set<Fact> facts);

  public abstract Execution execution(Search search, Execution fallback);
}
