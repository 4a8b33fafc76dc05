package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.filter.mvp.MvpTree;
import io.sextant.internal.filter.mvp.MvpTreeBuilder;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every kind of filter, and the choice among them. */
public final class FilterTypes {
  /** A filter that has been built, and its plan. */
  public record Choice<T>(Plan plan, BuiltFilter<T> built) {}

  private static final FilterType SCAN = new ScanType();
  private static final PivotsType PIVOTS = new PivotsType();

  /** Of two with the same cost, the earlier is chosen. */
  public static final List<FilterType> ALL =
      List.of(
          SCAN,
          new KeysType(),
          new OverlapType(),
          new PostingsType(),
          new TrieType(),
          new SeedsType(),
          new ProjectionType(),
          new BoundTreeType(),
          new FieldsType(),
          PIVOTS,
          new MvpType(),
          new EmbeddingType());

  private FilterTypes() {}

  /** Builds the cheapest filter or the one that was forced, and throws if that cannot be built. */
  public static <T> Choice<T> build(PlanContext<T> build) {
    boolean auto = build.settings.plan() == Plan.AUTO;
    FilterType type = auto ? cheapest(build) : forced(build);
    BuiltFilter<T> built = (build.store.size() == 0 ? SCAN : type).build(build);
    if (built.filter().bytes() > build.sizing.bytes()) {
      build.settings.require(
          auto, "needs " + built.filter().bytes() + " bytes, which is more than the memory budget");
      // Only the pivot table can be cut to fit a budget.
      type = type.plan() != Plan.PIVOTS && PIVOTS.savesTime(build) ? PIVOTS : SCAN;
      built = type.build(build);
    }
    // Unless keys are forced, a query scans wherever no key table saves time.
    return new Choice<>(auto && type.plan() == Plan.KEYS ? Plan.SCAN : type.plan(), built);
  }

  private static FilterType cheapest(PlanContext<?> build) {
    FilterType cheapest = SCAN;
    double least = FilterType.NEVER;
    for (FilterType type : ALL) {
      double cost = type.lacks(build) == null ? type.cost(build) : FilterType.NEVER;
      if (cost < least) {
        cheapest = type;
        least = cost;
      }
    }
    return cheapest;
  }

  private static FilterType forced(PlanContext<?> build) {
    FilterType forced =
        ALL.stream().filter(type -> type.plan() == build.settings.plan()).findFirst().orElseThrow();
    String lacking = forced.lacks(build);
    build.settings.require(lacking == null, "needs " + lacking);
    return forced;
  }

  /** Measures every row, or those that pass the store's own bounds. */
  private static final class ScanType implements FilterType {
    @Override
    public Plan plan() {
      return Plan.SCAN;
    }

    @Override
    public @Nullable String lacks(PlanContext<?> build) {
      return null;
    }

    @Override
    public double cost(PlanContext<?> build) {
      return 1;
    }

    @Override
    public <T> BuiltFilter<T> build(PlanContext<T> build) {
      return Scan.arrange(build.store, build.distances.calls());
    }
  }

  /** The MVP-tree, which is built only on request. */
  private static final class MvpType implements FilterType {
    @Override
    public Plan plan() {
      return Plan.MVP;
    }

    @Override
    public @Nullable String lacks(PlanContext<?> build) {
      return PIVOTS.lacks(build);
    }

    @Override
    public <T> BuiltFilter<T> build(PlanContext<T> build) {
      return MvpTreeBuilder.arrange(
          build.distances,
          build.settings.treeShape(),
          build.selector(),
          build.declares(Fact.WHOLE_NUMBERS),
          build.settings.seed());
    }

    @Override
    public <T> @Nullable Filter<T> open(
        String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
      return tag.equals(MvpTree.TAG) ? MvpTree.open(in, store) : null;
    }
  }

  /** Its file holds an inner segment, so the code that opens segments also opens this. */
  private static final class EmbeddingType implements FilterType {
    @Override
    public Plan plan() {
      return Plan.EMBEDDING;
    }

    @Override
    public @Nullable String lacks(PlanContext<?> build) {
      return build.config.embedding() != null
          ? null
          : "an index started from an embedding, in Java";
    }

    @Override
    public <T> BuiltFilter<T> build(PlanContext<T> build) {
      ContractiveEmbedding<T> embedding = Objects.requireNonNull(build.config.embedding());
      return EmbeddingFilter.arrange(
          build.distances,
          embedding,
          build.declares(Fact.WHOLE_NUMBERS),
          build.settings.seed(),
          build.pointIndexes.apply(embedding));
    }
  }
}
