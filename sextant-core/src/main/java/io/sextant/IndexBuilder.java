package io.sextant;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.FittedEmbedding;
import io.sextant.internal.filter.mvp.TreeShape;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.IndexWriter;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.persist.StorageConfig;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.pivot.CheckedSelector;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.disk.Disk;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelector;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Settings for an {@link Index}. They change time and memory, never the answers. */
public final class IndexBuilder<T> {
  private final Metric<T> metric;
  private final @Nullable ContractiveEmbedding<T> embedding;
  private Plan plan = Plan.AUTO;
  private OptionalLong expectedQueries = OptionalLong.empty();
  private double expectedRadius = Double.POSITIVE_INFINITY;
  private OptionalInt pivots = OptionalInt.empty();
  private Optional<PivotSelector> selector = Optional.empty();
  private OptionalInt fanout = OptionalInt.empty();
  private OptionalInt leafSize = OptionalInt.empty();
  private Optional<Partition> partition = Optional.empty();
  private OptionalLong memoryBudget = OptionalLong.empty();
  private OptionalLong buildCallBudget = OptionalLong.empty();
  private boolean mergeEqual;
  private long seed;
  private Execution execution = Execution.defaults();
  private @Nullable Executor background;
  private StorageConfig<T> storage = StorageConfig.defaults();

  IndexBuilder(Metric<T> metric, @Nullable ContractiveEmbedding<T> embedding) {
    // A model that ignores case does not bound its metric on unfolded texts; this view of it does.
    this.embedding =
        embedding instanceof FittedEmbedding<T> fitted
            ? fitted.asContractive().orElse(embedding)
            : embedding;
    this.metric = Objects.requireNonNull(metric, "metric");
  }

  /** Forces a plan. {@link #build} refuses one that the metric cannot support. */
  public IndexBuilder<T> plan(Plan plan) {
    this.plan = Objects.requireNonNull(plan, "plan");
    return this;
  }

  /**
   * Says how many queries will come, so that the build costs no more than it saves. Without it, the
   * index is built for many.
   */
  public IndexBuilder<T> expectedQueries(long count) {
    expectedQueries = OptionalLong.of(atLeast(0, count, "the number of queries"));
    return this;
  }

  /**
   * Says what the queries will ask, so that the build suits their radius and includes its key
   * table, if that saves time. Without it, a search builds the table once enough queries have come.
   */
  public IndexBuilder<T> expectedSearch(Search search) {
    expectedRadius = search.goal(metric.facts()).radius();
    return this;
  }

  /**
   * Sets the number of pivots, from 1 to 4,096. In a table, each costs a byte and a distance call
   * for each object. In {@link Plan#MVP}, each node has this many, 2 by default. Without that plan,
   * it implies {@link Plan#PIVOTS}.
   */
  public IndexBuilder<T> pivots(int count) {
    if (count < 1 || count > 4096) {
      throw new IllegalArgumentException("the number of pivots must be 1 to 4096, not " + count);
    }
    pivots = OptionalInt.of(count);
    return this;
  }

  /**
   * Sets how pivots are chosen: by one of {@link io.sextant.pivot.PivotSelectors}, or your own way.
   * Without {@link Plan#MVP}, it implies {@link Plan#PIVOTS}.
   */
  public IndexBuilder<T> pivotSelector(PivotSelector selector) {
    this.selector = Optional.of(new CheckedSelector(Objects.requireNonNull(selector, "selector")));
    return this;
  }

  /**
   * Sets the parts that each pivot of a node cuts into, 3 by default. It implies {@link Plan#MVP}.
   */
  public IndexBuilder<T> fanout(int parts) {
    fanout = OptionalInt.of((int) atLeast(2, parts, "the fan-out"));
    return this;
  }

  /**
   * Sets the most objects in a leaf beside its pivots, 100 by default. It implies {@link Plan#MVP}.
   */
  public IndexBuilder<T> leafSize(int objects) {
    leafSize = OptionalInt.of((int) atLeast(1, objects, "the leaf size"));
    return this;
  }

  /** Sets how nodes are cut, by clustering unless told. It implies {@link Plan#MVP}. */
  public IndexBuilder<T> partition(Partition partition) {
    this.partition = Optional.of(Objects.requireNonNull(partition, "partition"));
    return this;
  }

  /**
   * Limits the bytes that the index keeps beside the objects and their ids. Without it, key tables
   * take at most a quarter of the heap's limit.
   */
  public IndexBuilder<T> memoryBudget(long bytes) {
    memoryBudget = OptionalLong.of(atLeast(0, bytes, "the memory budget"));
    return this;
  }

  /** Limits the distance calls that the build makes. */
  public IndexBuilder<T> buildCallBudget(long calls) {
    buildCallBudget = OptionalLong.of(atLeast(0, calls, "the budget of build calls"));
    return this;
  }

  /**
   * Measures objects that are {@code equals} once for all. Ask for this only if equal objects are
   * at the same distance from everything. Built-in metrics merge unasked, except a sum with your
   * own getters.
   */
  public IndexBuilder<T> mergeEqual() {
    mergeEqual = true;
    return this;
  }

  /** Seeds the build's random choices. The default is 0, so builds repeat. */
  public IndexBuilder<T> seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Sets threads, progress and cancellation for the build and, by default, for searches. */
  public IndexBuilder<T> using(Execution execution) {
    this.execution = Objects.requireNonNull(execution, "execution");
    return this;
  }

  /**
   * Runs merges, and builds the key tables that searches earn, on {@code executor}, so that no
   * query waits for them. One thread is enough. The caller shuts it down. It stays unused under a
   * metric that does not say that it is {@linkplain Fact#THREAD_SAFE safe for threads}.
   */
  public IndexBuilder<T> background(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    background = metric.facts().contains(Fact.THREAD_SAFE) ? executor : null;
    return this;
  }

  /**
   * Indexes {@code items}, whose positions become their ids. Built-in metrics copy the items; a
   * user's own objects are kept, and must not change while the index is in use.
   *
   * @throws IllegalArgumentException if the settings conflict with each other or with the metric
   * @throws io.sextant.metric.InvalidObjectException if the metric cannot measure an item
   * @throws io.sextant.metric.MetricViolationException if the build sees the metric break a rule
   */
  public Index<T> build(Collection<? extends T> items) {
    IndexConfig<T> config = config();
    return new Index<>(new IndexWriter<>(Engine.build(config, items), storage), config);
  }

  /**
   * For Sextant's own use: as {@link #build}, with each item's key and cells. The keys must differ.
   *
   * @param keys gives null where the key is the item's position
   * @param like an index whose settings hold in place of the builder's, or null
   */
  public Index<T> build(
      List<? extends T> items,
      IntFunction<@Nullable String> keys,
      IntFunction<List<String>> cells,
      @Nullable Index<?> like) {
    IndexConfig<T> config =
        like == null ? config() : config().like(null, like.writer().config().settings());
    IntFunction<List<String>> given =
        place -> {
          String key = keys.apply(place);
          return key == null || key.equals(Integer.toString(place)) ? List.of() : List.of(key);
        };
    SegmentLabels labels = SegmentLabels.of(items.size(), given, cells, new Workers(execution));
    return new Index<>(new IndexWriter<>(Engine.build(config, items, labels), storage), config);
  }

  /** Says how to save and read the objects of a user's own metric. Built-in ones need none. */
  public IndexBuilder<T> codec(Codec<T> codec) {
    storage = storage.withCodec(codec);
    return this;
  }

  /**
   * Limits the memory that building one segment of a saved index takes, roughly. The default is a
   * third of the heap's limit. More objects make more segments.
   */
  public IndexBuilder<T> segmentMemory(long bytes) {
    storage = storage.withSegmentMemory(atLeast(1, bytes, "the memory for a segment"));
    return this;
  }

  /** Lets a test make writes fail. */
  IndexBuilder<T> disk(Disk disk) {
    storage = new StorageConfig<>(storage.codec(), storage.segmentMemory(), disk);
    return this;
  }

  /**
   * Starts an empty saved index in a folder that is new or empty, and becomes its one writer. The
   * index exists from its first commit on. {@linkplain Index#close Closing} commits, unless a
   * change has thrown.
   */
  public Index<T> create(Path folder) throws IOException {
    IndexConfig<T> config = config();
    return new Index<>(IndexWriter.create(folder, config, storage), config);
  }

  /**
   * Opens the last commit of a saved index for searching. It takes no lock and writes nothing. The
   * saved settings hold; the builder supplies the metric, codec and execution. An index of narrower
   * vectors also opens under the same built-in metric on doubles. If the command line built it with
   * {@code --clean}, or of sequences, queries and added objects are cleaned in the same way.
   */
  public Index<T> open(Path folder) throws IOException {
    IndexConfig<T> config = config();
    return new Index<>(IndexWriter.open(folder, config, storage, false), config);
  }

  /** As {@link #open}, and becomes the one writer of the index until it is closed. */
  public Index<T> openForWriting(Path folder) throws IOException {
    IndexConfig<T> config = config();
    return new Index<>(IndexWriter.open(folder, config, storage, true), config);
  }

  /**
   * Starts an empty index that takes the place of a saved one in one atomic step, as when the
   * objects change their type. That step is its first call of {@link Index#commit}: closing it
   * sooner leaves the old index as it was last committed.
   *
   * <p>It becomes the writer, with no notes and with ids from 0. It keeps the saved settings,
   * unless either index has an embedding; then the builder's hold. The old index can still be read,
   * commits nothing more, and must still be closed.
   *
   * @throws IllegalStateException unless {@code old} is a saved index's writer
   */
  public Index<T> replace(Index<?> old) {
    IndexConfig<T> config = config();
    return new Index<>(old.writer().successor(config, storage), config);
  }

  /** For Sextant's own use: returns the items with these settings. */
  public JoinInput<T> joinInput(Collection<? extends T> items) {
    List<T> objects = Engine.copy(items, "item");
    return new JoinInput<>(objects, Ids.from(0, objects.size()), config(), null);
  }

  private IndexConfig<T> config() {
    BuildSettings settings =
        new BuildSettings(
            impliedPlan(),
            expectedQueries,
            expectedRadius,
            pivots,
            selector,
            treeShape(),
            memoryBudget,
            buildCallBudget,
            mergeEqual,
            seed);
    return new IndexConfig<>(metric, embedding, settings, execution, background);
  }

  /** Returns the plan that the settings ask for together, or throws if they conflict. */
  private Plan impliedPlan() {
    boolean tunesPivots = pivots.isPresent() || selector.isPresent();
    boolean shapesTree = fanout.isPresent() || leafSize.isPresent() || partition.isPresent();
    Plan implied = plan;
    if (embedding != null) {
      refuse(plan != Plan.AUTO && plan != Plan.EMBEDDING, plan, "embedding");
      refuse(
          buildCallBudget.isPresent(),
          Plan.EMBEDDING,
          "budget of calls, since the embedding sets those");
      implied = Plan.EMBEDDING;
    } else if (plan == Plan.AUTO && (shapesTree || tunesPivots)) {
      implied = shapesTree ? Plan.MVP : Plan.PIVOTS;
    }
    if (implied == Plan.MVP) {
      refuse(
          memoryBudget.isPresent() || buildCallBudget.isPresent(),
          implied,
          "budget, since its shape sets what it costs");
      return implied;
    }
    refuse(shapesTree, implied, "fan-out, leaf size or partition; those shape the mvp plan");
    if (implied != Plan.PIVOTS) {
      refuse(pivots.isPresent(), implied, "number of pivots");
      refuse(selector.isPresent(), implied, "pivot selection");
    }
    return implied;
  }

  private TreeShape treeShape() {
    TreeShape usual = TreeShape.DEFAULT;
    return new TreeShape(
        pivots.orElse(usual.pivots()),
        fanout.orElse(usual.fanout()),
        leafSize.orElse(usual.leafSize()),
        partition.orElse(usual.partition()));
  }

  private static void refuse(boolean given, Plan plan, String setting) {
    if (given) {
      throw new IllegalArgumentException("the " + plan + " plan takes no " + setting);
    }
  }

  private static long atLeast(long least, long value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
    }
    return value;
  }
}
