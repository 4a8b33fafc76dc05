package io.sextant.internal.index.plan;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.build.Planner;
import io.sextant.internal.index.build.SegmentBuilder;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** All that it takes to build an index, but the objects. */
public record IndexConfig<T>(
    Metric<T> metric,
    @Nullable ContractiveEmbedding<T> embedding,
    BuildSettings settings,
    Execution execution) {
  public Engine<T> build(Collection<? extends T> items) {
    List<T> list = Engine.copy(items, "item");
    Planner.Planned<T> planned = new SegmentBuilder<>(this).first(list);
    LiveSegment<T> only =
        LiveSegment.of(planned.segment(), Ids.from(0, list.size()), SegmentLabels.NONE);
    Engine<T> engine = new Engine<>(this, new Snapshot<>(List.of(only), list.size(), Map.of()));
    engine.buildCalls.add(planned.calls());
    return engine;
  }

  public IndexConfig<T> using(Execution other) {
    return new IndexConfig<>(metric, embedding, settings, other);
  }

  /** Returns the recipe for a known job, on a {@code share} of the objects and of the budgets. */
  public IndexConfig<T> sizedFor(long queries, double radius, double share, Execution other) {
    BuildSettings sized =
        new BuildSettings(
            settings.plan(),
            OptionalLong.of(queries),
            radius,
            settings.pivots(),
            settings.selector(),
            settings.treeShape(),
            scale(settings.memoryBudget(), share),
            scale(settings.buildCallBudget(), share),
            settings.mergeEqual(),
            settings.seed());
    return new IndexConfig<>(metric, embedding, sized, other);
  }

  private static OptionalLong scale(OptionalLong budget, double share) {
    return budget.isEmpty() ? budget : OptionalLong.of((long) (budget.getAsLong() * share));
  }
}
