package io.sextant.table;

import io.sextant.io.Dataset;
import io.sextant.io.IndexSettings;
import io.sextant.io.InputException;
import io.sextant.io.Original;
import io.sextant.io.OutputFile;
import io.sextant.io.SavedIndex;
import io.sextant.run.Execution;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.ClusterRule;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The commands of the command line, as methods on {@linkplain Table tables}. It is immutable, and
 * holds nothing open between calls; a {@link TableIndex} does.
 *
 * {@snippet :
 * Spec spec = Spec.empty().field(1, "name", "jaro-winkler").same("city").id("id").within(0.2);
 * new Sextant(spec).join(Table.of(ours), Table.of(theirs)).write(Path.of("pairs.csv"));
 * }
 *
 * <p>A method throws {@link UsageException} for settings that cannot work or that it would ignore,
 * and {@link InputException} for a table that cannot be read. A saved index serves as any table
 * that is not copied, and supplies the settings that it was built with.
 */
public final class Sextant {
  /** Gives the stream for a deduplicated copy, once the input's format is known. */
  public interface CopyTarget {
    /** Returns the stream, or throws if a copy of {@code original} may not go there. */
    OutputStream open(Original original) throws IOException;
  }

  private static final int USUAL_K = 10;

  private final Spec spec;
  private final Environment environment;

  /** Prepares to work as {@code spec} says, on all cores. */
  public Sextant(Spec spec) {
    this(spec, new Environment(Execution.defaults(), _ -> {}, _ -> Optional.empty()));
  }

  private Sextant(Spec spec, Environment environment) {
    this.spec = spec;
    this.environment = environment;
  }

  /** Returns a copy that runs, reports progress and is cancelled as {@code execution} says. */
  public Sextant using(Execution execution) {
    return new Sextant(spec, environment.using(execution));
  }

  /** Returns a copy that tells {@code listener} what a user should check, such as skipped rows. */
  public Sextant notingTo(Consumer<String> listener) {
    return new Sextant(spec, environment.notingTo(listener));
  }

  /**
   * Returns a copy that asks {@code byName} for each metric that the settings name, before the
   * catalogue.
   */
  public Sextant withCustomMetrics(Function<String, Optional<CustomMetric<?>>> byName) {
    return new Sextant(
        spec,
        new Environment(
            environment.execution(), environment.notes(), byName, environment.background()));
  }

  /**
   * Returns a copy whose {@linkplain TableIndex open indexes} merge their segments and build key
   * tables on {@code executor}, as with {@link io.sextant.IndexBuilder#background}.
   */
  public Sextant inBackground(Executor executor) {
    return new Sextant(
        spec,
        new Environment(
            environment.execution(), environment.notes(), environment.customMetrics(), executor));
  }

  /** Finds the neighbours of each query among the records of {@code data}. */
  public Result search(Table data, Table queries) throws IOException {
    return PairFinder.resultOf(new TableJob(Operation.SEARCH, spec, environment, data, queries));
  }

  /** Finds the matches in {@code right} of each record of {@code left}. */
  public Result join(Table left, Table right) throws IOException {
    UsageException.check(
        !spec.is(Setting.ONE_TO_ONE)
            || (spec.has(Setting.RADIUS, Setting.MIN_SIMILARITY) && !spec.has(Setting.K)),
        "`one_to_one` takes `radius` or `min_similarity`, and no `k`; `radius=inf` pairs at any distance");
    return PairFinder.resultOf(new TableJob(Operation.JOIN, spec, environment, left, right));
  }

  /** Finds each close pair of a table once, or with a k each record's nearest others. */
  public Result selfJoin(Table data) throws IOException {
    UsageException.check(
        !spec.is(Setting.ONE_TO_ONE),
        "`one_to_one` pairs two files; for groups within one, use `cluster()`");
    return PairFinder.resultOf(job(Operation.JOIN, data));
  }

  /** Gives every record its group. */
  public ClusterResult cluster(Table data) throws IOException {
    try (TableJob job = groupingJob(Operation.CLUSTER, data)) {
      return new ClusterResult(job, job.readFirst(Request.NO_MATCH));
    }
  }

  /**
   * Copies a file, whole or not at all, keeping one record of each group. For columns in memory,
   * {@link ClusterResult#duplicates} gives the rows to drop.
   */
  public JobStatistics dedupe(Table data, Path file) throws IOException {
    Outputs.checkPath("the output", file, data.path == null ? List.of() : List.of(data.path));
    try (OutputFile out = OutputFile.create(file)) {
      CopyTarget target =
          original -> {
            Outputs.checkCopy(original, spec, file);
            return out.stream();
          };
      JobStatistics statistics = dedupe(data, target);
      out.commit();
      return statistics;
    }
  }

  /** As {@link #dedupe(Table, Path)}, to a stream that it leaves open. */
  public JobStatistics dedupe(Table data, CopyTarget target) throws IOException {
    try (TableJob job = groupingJob(Operation.DEDUPE, data);
        Original original = readOriginal(job)) {
      OutputStream out = target.open(original);
      job.request.noteEmpty(original.dataset().tally(), "will be kept");
      BitSet removed = new ClusterResult(job, original.dataset()).duplicates();
      original.writeWithout(removed, out);
      job.statistics.lap("write_seconds");
      job.statistics.put("removed", removed.cardinality());
      return job.statistics;
    }
  }

  /** Picks the {@link Setting#K} most diverse records, farthest first from the first record. */
  public Result pick(Table data) throws IOException {
    UsageException.check(spec.has(Setting.K), "say how many records to pick: `k=N`");
    try (TableJob job = job(Operation.PICK, data)) {
      return Picks.of(job, job.readFirst("cannot be picked"));
    }
  }

  private static Original readOriginal(TableJob job) throws IOException {
    try {
      return job.request.firstReader().readOriginal(job.source(job.first));
    } catch (IllegalStateException e) {
      throw new UsageException("dedupe " + e.getMessage() + "; `cluster()` gives the groups");
    }
  }

  /** Measures how far apart the records lie, to help choose a radius. */
  public ProfileResult profile(Table data) throws IOException {
    try (TableJob job = job(Operation.PROFILE, data)) {
      job.request.search();
      return ProfileResult.of(job, JoinSides.of(job.readFirst(Request.NO_MATCH)));
    }
  }

  /** Measures how far the left records lie from the right ones, to help choose a join's limit. */
  public ProfileResult profile(Table left, Table right) throws IOException {
    try (TableJob job = new TableJob(Operation.PROFILE, spec, environment, left, right)) {
      job.request.search();
      Dataset<?> first = JoinSides.readLeft(job);
      return ProfileResult.of(job, JoinSides.of(first, job.readSecond(first)));
    }
  }

  /** Fits an embedding, and gives each record coordinates. */
  public EmbedResult<?> embed(Table data) throws IOException {
    try (TableJob job = job(Operation.EMBED, data)) {
      return EmbedResult.fit(job);
    }
  }

  /** Gives each record coordinates by a saved model, whose metric and columns apply. */
  public EmbedResult<?> embed(Table data, Path model) throws IOException {
    return embed(data, ModelFile.open(model));
  }

  /** As {@link #embed(Table, Path)}, for a stream that holds just the model. */
  public EmbedResult<?> embed(Table data, InputStream model) throws IOException {
    return embed(data, ModelFile.read(model));
  }

  private EmbedResult<?> embed(Table data, ModelFile saved) throws IOException {
    saved.check(spec);
    try (TableJob job =
        new TableJob(Operation.EMBED, spec, environment, data, null, saved.settings)) {
      return EmbedResult.apply(job, saved, spec.list(Setting.KEEP));
    }
  }

  /** Measures what each embedding method costs, and how well it keeps distances. */
  public EmbeddingTrials<?> compareEmbeddings(Table data) throws IOException {
    Spec keeping = EmbeddingTrials.keepingClass(spec);
    try (TableJob job =
        new TableJob(Operation.COMPARE_EMBEDDINGS, keeping, environment, data, null)) {
      return EmbeddingTrials.of(job);
    }
  }

  /**
   * Measures what each way of choosing pivots costs. Without a limit or a k, each query asks for
   * its 10 nearest.
   *
   * @param queries null to hold some of the records out as queries
   */
  public Result comparePivots(Table data, @Nullable Table queries) throws IOException {
    Spec limited =
        spec.has(Setting.K, Setting.RADIUS, Setting.MIN_SIMILARITY) ? spec : spec.nearest(USUAL_K);
    try (TableJob job =
        new TableJob(Operation.COMPARE_PIVOTS, limited, environment, data, queries)) {
      return PivotTrials.of(job);
    }
  }

  /** Indexes a table in memory, with any settings of {@link #buildIndex} and both strands. */
  public TableIndex index(Table data) throws IOException {
    return new TableIndex(IndexHolder.build(spec, environment, data), environment);
  }

  /** Opens the last commit of a saved index. It takes no lock, and changes stay in memory. */
  public TableIndex openIndex(Path folder) throws IOException {
    return new TableIndex(IndexHolder.open(spec, environment, saved(folder), false), environment);
  }

  /** As {@link #openIndex}, and is the folder's one writer until it is closed. */
  public TableIndex openIndexForWriting(Path folder) throws IOException {
    return new TableIndex(IndexHolder.open(spec, environment, saved(folder), true), environment);
  }

  /** Saves an index of a table in a folder that is new or empty. The table may exceed memory. */
  public JobStatistics buildIndex(Table data, Path folder) throws IOException {
    return new IndexChanges(Operation.INDEX_BUILD, spec, environment, folder, data).build();
  }

  /** Adds a table's records to a saved index: all, or none. */
  public JobStatistics addToIndex(Path folder, Table data) throws IOException {
    return new IndexChanges(Operation.INDEX_ADD, spec, environment, folder, saved(folder))
        .add(data);
  }

  /** Removes the records with these ids from a saved index: all, or none. */
  public JobStatistics removeFromIndex(Path folder, List<String> ids) throws IOException {
    return new IndexChanges(Operation.INDEX, spec, environment, folder, saved(folder)).remove(ids);
  }

  /** Merges a saved index's segments, drops removed records, and fits its filter anew. */
  public JobStatistics compactIndex(Path folder) throws IOException {
    return new IndexChanges(Operation.INDEX, spec, environment, folder, saved(folder)).compact();
  }

  /** Says what a saved index holds, after checking every byte of it if {@code verify}. */
  public IndexSummary describeIndex(Path folder, boolean verify) throws IOException {
    try (TableJob job = job(Operation.INDEX, saved(folder))) {
      SavedIndex<?> saved = job.open(job.first);
      if (verify) {
        saved.index().verify();
      }
      return new IndexSummary(
          saved.settings(), job.request.metric().toString(), saved.index().info(), job.statistics);
    }
  }

  /** Reading the settings refuses a folder that holds no index, in words that say what it holds. */
  private static Table saved(Path folder) throws IOException {
    IndexSettings.of(folder);
    return Table.of(folder);
  }

  private TableJob job(Operation operation, Table data) throws IOException {
    return new TableJob(operation, spec, environment, data, null);
  }

  private TableJob groupingJob(Operation operation, Table data) throws IOException {
    TableJob job = job(operation, data);
    var _ =
        job.request.rule() == ClusterRule.HDBSCAN
            ? job.request.search()
            : job.request.requiredSearch();
    return job;
  }
}
