package io.sextant.cli;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.run.Execution;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How the index is built. These change the time, never the answer. */
final class PlanOptions {
  /** The plans less {@link Plan#EMBEDDING}, which starts from a Java object. */
  static final class Plans implements Iterable<String>, ITypeConverter<Plan> {
    @Override
    public Iterator<String> iterator() {
      return EnumSet.complementOf(EnumSet.of(Plan.EMBEDDING)).stream()
          .map(Plan::toString)
          .iterator();
    }

    @Override
    public Plan convert(String name) {
      Plan named = Plan.valueOf(name.toUpperCase(Locale.ROOT));
      if (named == Plan.EMBEDDING) {
        throw new TypeConversionException(name);
      }
      return named;
    }
  }

  @Option(
      names = "--plan",
      paramLabel = "P",
      converter = Plans.class,
      completionCandidates = Plans.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: auto.")
  Plan plan = Plan.AUTO;

  @Option(
      names = "--pivots",
      paramLabel = "N",
      description = "The pivots of the table, or of each node with --plan mvp (default: 2).")
  @Nullable Integer pivots;

  @Option(
      names = "--pivot-selection",
      paramLabel = "S",
      description = "One of greedy (default), random, fft, pca, covariance, correlation.")
  @Nullable String selection;

  @Option(
      names = "--fanout",
      paramLabel = "N",
      description = "For mvp: the parts that each pivot cuts into. Default: 3.")
  @Nullable Integer fanout;

  @Option(
      names = "--leaf-size",
      paramLabel = "N",
      description = "For mvp: the most objects in a leaf. Default: 100.")
  @Nullable Integer leafSize;

  @Option(
      names = "--partition",
      paramLabel = "P",
      description = "For mvp: clustering (default) or balanced.")
  @Nullable Partition partition;

  @Option(
      names = "--memory-budget",
      paramLabel = "BYTES",
      converter = Amount.Bytes.class,
      description = "The most that the index keeps beside the objects, such as 500m or 2g.")
  @Nullable Long memoryBudget;

  @Option(
      names = "--build-call-budget",
      paramLabel = "CALLS",
      converter = Amount.Count.class,
      description = "The most distance calls that the build makes, such as 200k or 5m.")
  @Nullable Long buildCallBudget;

  boolean isGiven() {
    return plan != Plan.AUTO
        || Stream.of(pivots, selection, fanout, leafSize, partition, memoryBudget, buildCallBudget)
            .anyMatch(Objects::nonNull);
  }

  /** Passes on the options that were given, and returns {@code builder}. */
  <T> IndexBuilder<T> applyTo(IndexBuilder<T> builder) {
    return WrongCall.ifRefused(() -> passOn(builder));
  }

  private <T> IndexBuilder<T> passOn(IndexBuilder<T> builder) {
    Optional.ofNullable(pivots).ifPresent(builder::pivots);
    Optional.ofNullable(selection).map(PivotSelectors::named).ifPresent(builder::pivotSelector);
    Optional.ofNullable(fanout).ifPresent(builder::fanout);
    Optional.ofNullable(leafSize).ifPresent(builder::leafSize);
    Optional.ofNullable(partition).ifPresent(builder::partition);
    Optional.ofNullable(memoryBudget).ifPresent(builder::memoryBudget);
    Optional.ofNullable(buildCallBudget).ifPresent(builder::buildCallBudget);
    return builder.plan(plan);
  }

  /** Returns the tree and the table, or the one plan that these options are meant for. */
  List<Plan> plansToCompare() {
    if (plan != Plan.AUTO) {
      return List.of(plan);
    } else if (fanout != null || leafSize != null || partition != null) {
      return List.of(Plan.MVP);
    }
    boolean hasBudget = memoryBudget != null || buildCallBudget != null;
    return hasBudget ? List.of(Plan.PIVOTS) : List.of(Plan.MVP, Plan.PIVOTS);
  }

  List<PivotSelector> selectorsToCompare() {
    return selection == null ? PivotSelectors.all() : List.of(PivotSelectors.named(selection));
  }

  /** Names any record that {@code metric} refuses. An index for no queries only packs the data. */
  static <T> void checkRecords(Dataset<T> data, Metric<T> metric, Execution execution)
      throws InputException {
    new PlanOptions()
        .build(Index.builder(metric).expectedQueries(0).using(execution), data)
        .close();
  }

  /**
   * Indexes {@code data}.
   *
   * @param builder has the metric, and the settings that are not these options
   */
  <T> Index<T> build(IndexBuilder<T> builder, Dataset<T> data) throws InputException {
    try {
      return WrongCall.ifRefused(() -> applyTo(builder).build(data.objects()));
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    }
  }
}
