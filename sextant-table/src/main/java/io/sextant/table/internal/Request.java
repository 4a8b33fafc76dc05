package io.sextant.table.internal;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Tally;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.pivot.PivotSelectors;
import io.sextant.run.Execution;
import io.sextant.table.spec.ClusterRule;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation whose settings have been checked. It makes the readers, the metric and the index
 * builders that they describe.
 */
public final class Request {
  /** What becomes of a record with nothing to compare, in a search or a join. */
  public static final String NO_MATCH = "can match nothing";

  private final Operation operation;
  private final Spec spec;
  private final Environment environment;
  private final @Nullable Map<String, String> savedNotes;
  private final boolean guessesMetric;
  private MetricChoice metric;

  /**
   * Checks the settings and makes the metric, so that a mistake shows before any data is read.
   *
   * @param saved the index or model whose metric and reading rules apply, if there is one
   */
  public Request(Operation operation, Spec spec, Environment environment, @Nullable SavedSpec saved)
      throws InputException {
    this.operation = operation;
    this.spec = spec;
    this.environment = environment;
    savedNotes = saved == null ? null : saved.notes();
    metric = MetricChoice.of(spec, environment, saved);
    guessesMetric = metric.isDefault();
    int fields = metric.fieldCount();
    int rightFields = spec.list(Setting.RIGHT_FIELD).size();
    UsageException.check(
        fields == 0 || !spec.has(Setting.COLUMN),
        "each `field` names its own columns; leave out `column`");
    UsageException.check(
        fields == 0 || !spec.has(Setting.AS),
        "`as` does not go with `field`; for bits, write `field=C=hex:hamming`");
    UsageException.check(
        fields == 0 || !spec.has(Setting.RIGHT_COLUMN),
        "with `field`, name the second file's columns with `right_field`");
    UsageException.check(
        rightFields == 0 || rightFields == fields,
        "give one `right_field` for each `field`, not " + rightFields + " for " + fields);
    checkNeeds(Setting.RIGHT_SAME, Setting.SAME);
    checkNeeds(Setting.RIGHT_DIFFERENT, Setting.DIFFERENT);
    checkSign();
    checkConditionsGiven();
    var _ = firstReader();
    if (spec.has(Setting.RIGHT_WHERE)) {
      var _ = secondTable(false).reader(this::note);
    }
  }

  private Request(Request base, Spec spec, Environment environment) {
    operation = base.operation;
    this.spec = spec;
    this.environment = environment;
    savedNotes = base.savedNotes;
    guessesMetric = base.guessesMetric;
    metric = base.metric;
    checkSign();
    checkConditionsGiven();
  }

  /** Returns this with more settings, none of which may bear on the metric. */
  public Request with(Spec more, Environment other) {
    Spec all = spec;
    for (Setting<?> setting : more.settings()) {
      all = copy(setting, more, all);
    }
    return new Request(this, all, other);
  }

  private static <T> Spec copy(Setting<T> setting, Spec from, Spec to) {
    return to.copying(setting, from, setting);
  }

  private void checkConditionsGiven() {
    UsageException.check(
        !spec.list(Setting.WHERE).contains(""), "`where` needs a condition, such as C=V");
  }

  /** Only an inner product has negative distances, and only searches and joins take those. */
  private void checkSign() {
    if (!metric.mayBeNegative()) {
      UsageException.check(
          spec.get(Setting.RADIUS).orElse(0.0) >= 0, "`radius` must be at least 0");
      return;
    }
    String reason =
        " cannot use inner-product, whose distances may be negative and under which a vector need"
            + " not be nearest to itself; use cosine or euclidean";
    UsageException.check(metric.fieldCount() == 0, "a `field`" + reason);
    boolean searches =
        switch (operation) {
          case SEARCH, JOIN, INDEX_BUILD, INDEX_ADD, INDEX -> true;
          default -> false;
        };
    UsageException.check(searches, "`" + operation + "()`" + reason);
  }

  /** Refuses a setting that {@code operation} would ignore. */
  public static void checkApplies(Operation operation, Spec spec) {
    for (Setting<?> setting : spec.settings()) {
      UsageException.check(
          setting.appliesTo(operation), setting + " does not apply to `" + operation + "()`");
    }
  }

  private void checkNeeds(Setting<?> setting, Setting<?> needed) {
    UsageException.check(!spec.has(setting) || spec.has(needed), setting + " needs " + needed);
  }

  /** Refuses the settings of a second table, for a job that has none. */
  public void checkNoSecondTable() {
    for (Setting<?> setting : spec.settings()) {
      UsageException.check(
          !setting.name().startsWith("right_"),
          setting + " describes a second file, but none is named");
    }
  }

  public Operation operation() {
    return operation;
  }

  /** Returns whether a second table is the right side of a join, and not queries. */
  private boolean hasRightSide() {
    return operation == Operation.JOIN || operation == Operation.PROFILE;
  }

  public Spec spec() {
    return spec;
  }

  public boolean hasKeys() {
    return !spec.list(Setting.SAME).isEmpty() || !spec.list(Setting.DIFFERENT).isEmpty();
  }

  public boolean hasLimit() {
    return spec.has(Setting.RADIUS, Setting.MIN_SIMILARITY);
  }

  /** Returns what to find. Without a limit or a k, that is everything. */
  public Search search() {
    UsageException.check(
        !spec.has(Setting.RADIUS) || !spec.has(Setting.MIN_SIMILARITY),
        "give `radius` or `min_similarity`, not both");
    UsageException.check(spec.has(Setting.K) || !spec.is(Setting.TIES), "`ties` needs `k`");
    double radius = spec.get(Setting.RADIUS).orElse(Double.POSITIVE_INFINITY);
    Search search =
        spec.get(Setting.K)
            .map(k -> Search.nearest(k).andWithin(radius))
            .orElse(Search.within(radius));
    if (spec.has(Setting.MIN_SIMILARITY)) {
      double least = spec.get(Setting.MIN_SIMILARITY).orElseThrow();
      UsageException.check(
          Math.abs(least) <= 1 || metric.mayBeNegative(),
          "`min_similarity` must be from -1 to 1, such as 0.7");
      search = search.andSimilarAtLeast(least);
    }
    return spec.is(Setting.TIES) ? search.withTies() : search;
  }

  /** Returns what a search, a join or a clustering is to find, which the settings must say. */
  public Search requiredSearch() {
    UsageException.check(
        hasLimit() || spec.has(Setting.K),
        Setting.K.appliesTo(operation)
            ? "say what to find: `k=N` for the N nearest, or `radius=R` for all within R (or `min_similarity=S`)"
            : "say how close records must be: `radius=R` (0 for equal), or `min_similarity=S`");
    return search();
  }

  /** Returns the rule of a clustering, once its own settings are checked. */
  public ClusterRule rule() {
    ClusterRule rule = spec.get(Setting.RULE).orElse(ClusterRule.LEADER);
    UsageException.check(
        !spec.has(Setting.COUNT_COLUMN) || rule == ClusterRule.DIRECTIONAL,
        "`count_column` needs `rule=directional`");
    UsageException.check(
        !spec.has(Setting.MIN_POINTS) || rule == ClusterRule.DBSCAN || rule == ClusterRule.HDBSCAN,
        "`min_points` needs `rule=dbscan` or `rule=hdbscan`");
    UsageException.check(
        !spec.has(Setting.MIN_CLUSTER_SIZE) || rule == ClusterRule.HDBSCAN,
        "`min_cluster_size` needs `rule=hdbscan`");
    UsageException.check(
        !spec.has(Setting.DIFFERENT) || rule != ClusterRule.HDBSCAN,
        "`rule=hdbscan` takes `same`, but not `different`");
    return rule;
  }

  /** Returns whether {@code measure} has a similarity, and refuses a threshold on one it lacks. */
  public boolean checkSimilarity(Metric<?> measure) {
    boolean has = measure.facts().contains(Fact.HAS_SIMILARITY);
    UsageException.check(
        has || !spec.has(Setting.MIN_SIMILARITY),
        "this metric has no similarity; use `radius`, or a `metric` that has one, such as normalized-levenshtein, jaccard, tanimoto or cosine");
    return has;
  }

  /** As {@link #checkSimilarity}, for the jobs that also take an inner product. */
  public Similarity.Scale similarityScale(Metric<?> measure) {
    return checkSimilarity(measure) ? Similarity.Scale.of(measure.facts()) : Similarity.Scale.NONE;
  }

  /** Returns how the first table is read, if a second file is to follow or not. */
  public ReaderSpec firstTable(boolean shared) {
    return firstTable(shared, shared);
  }

  /** As the other, for a table that a second file or a saved index may follow. */
  public ReaderSpec firstTable(boolean shared, boolean hasSecond) {
    return new ReaderSpec(
        spec,
        metric.readings(List.of()),
        savedNotes,
        false,
        shared,
        hasSecond && sharesConditions());
  }

  /** Says whether {@code where} is meant for both of two tables. */
  public boolean sharesConditions() {
    return operation != Operation.SEARCH
        && spec.has(Setting.WHERE)
        && !spec.has(Setting.RIGHT_WHERE);
  }

  /** Refuses a shared condition whose column neither table has, and notes one that only one has. */
  public void checkConditions(Dataset<?> first, Dataset<?> second) throws InputException {
    for (String condition : sharesConditions() ? spec.list(Setting.WHERE) : List.<String>of()) {
      List<String> lacking =
          Stream.of(first, second)
              .filter(
                  table -> table.records() > 0 && !table.keys().conditions().contains(condition))
              .map(Dataset::name)
              .toList();
      String subject = "the column for `where` " + InputErrors.quote(condition);
      if (lacking.size() == 2) {
        throw new InputException(
            first.name(), "neither it nor " + second.name() + " has " + subject);
      } else if (lacking.size() == 1) {
        note(lacking.getFirst() + ": it lacks " + subject + ", so only the other side is tested");
      }
    }
  }

  /**
   * Returns how a join's right side or a search's queries are read.
   *
   * @param onlyFile whether the first table is a saved index, which has no encoding of its own
   */
  public ReaderSpec secondTable(boolean onlyFile) {
    Spec second = onlyFile ? spec : spec.without(Setting.ENCODING);
    if (!hasRightSide()) {
      second =
          second
              .without(Setting.KEEP)
              .without(Setting.LIMIT)
              .copying(Setting.LIMIT, spec, Setting.QUERY_LIMIT);
    }
    second =
        (operation == Operation.SEARCH ? second.without(Setting.WHERE) : second)
            .copying(Setting.WHERE, spec, Setting.RIGHT_WHERE)
            .copying(Setting.COLUMN, spec, Setting.RIGHT_COLUMN)
            .copying(Setting.ID, spec, Setting.RIGHT_ID)
            .copying(Setting.KEEP, spec, Setting.RIGHT_KEEP)
            .copying(Setting.SAME, spec, Setting.RIGHT_SAME)
            .copying(Setting.DIFFERENT, spec, Setting.RIGHT_DIFFERENT)
            .copying(Setting.INPUT_FORMAT, spec, Setting.RIGHT_FORMAT)
            .copying(Setting.ENCODING, spec, Setting.RIGHT_ENCODING)
            .copying(Setting.DELIMITER, spec, Setting.RIGHT_DELIMITER)
            .copying(Setting.SHEET, spec, Setting.RIGHT_SHEET)
            .copying(Setting.HEADER, spec, Setting.RIGHT_HEADER);
    return new ReaderSpec(
        second,
        metric.readings(spec.list(Setting.RIGHT_FIELD)),
        savedNotes,
        spec.has(Setting.RIGHT_COLUMN, Setting.RIGHT_FIELD),
        false,
        sharesConditions());
  }

  /** Returns a new reader for the first table. */
  public DataReader firstReader() {
    return firstTable(false).reader(this::note);
  }

  /** Rewords a refusal of the second table, so that it names that table's own settings. */
  public static InputException ofSecondTable(InputException refusal) {
    String problem = refusal.problem().replace("`encoding`", "`right_encoding`");
    String setting = refusal.unmatchedSetting().orElse(null);
    if (setting == null) {
      return refusal.withProblem(problem);
    }
    String what = setting.equals("`sheet`") ? "sheet" : "column";
    String remedy = "Name this file's own " + what + " with `right_" + setting.substring(1) + ".";
    return refusal.withProblem(problem + System.lineSeparator() + remedy);
  }

  /** The second table may lack the first's id and kept columns, but never unnoticed. */
  public void checkLabels(Dataset<?> second) throws InputException {
    if (second.records() == 0) {
      return;
    } else if (spec.has(Setting.RIGHT_ID) && !second.hasIds()) {
      throw new InputException(
          second.name(),
          "it has no column '" + spec.get(Setting.RIGHT_ID).orElseThrow() + "' for `right_id`");
    } else if (spec.has(Setting.RIGHT_KEEP) && second.lacksKeptColumn()) {
      throw new InputException(
          second.name(),
          "it lacks a column of `right_keep` " + String.join(",", spec.list(Setting.RIGHT_KEEP)));
    }
    if (hasRightSide() && second.lacksKeptColumn()) {
      note(second.name() + ": it lacks a column of `keep`; `right_keep` names its own");
    }
    if (hasRightSide() && spec.has(Setting.ID) && !second.hasIds()) {
      note(
          second.name()
              + ": it lacks the `id` column, so its ids are numbers from 0; `right_id` names its own");
    }
  }

  /** Takes any TF-IDF weights from a saved index, in place of fitting them. */
  public void keepWeightsOf(Metric<?> saved) {
    metric = metric.fitted((spec, field) -> spec.withWeightsOf(saved, field));
  }

  /** Returns the metric as far as it is settled. */
  public MetricChoice metric() {
    return metric;
  }

  /**
   * Lets the data, whose objects become {@code type}, choose the metric if the settings name none.
   */
  public MetricChoice chooseMetric(DataType<?> type, Dataset<?> data) throws InputException {
    metric = metric.orDefault(type, data);
    if (savedNotes == null) {
      metric.checkWords(data);
    }
    return metric;
  }

  /** Says what is compared, and how, if the format or the metric was a guess. */
  public void noteGuess(Dataset<?> data) {
    if ((guessesMetric || data.isFormatGuessed()) && data.records() > 0) {
      note(data.name() + ": comparing " + data.description() + ", by " + metric);
    }
  }

  /** Returns the metric for {@code data}, chosen and fitted where the settings leave it open. */
  public <T> Metric<T> metricFor(Dataset<T> data) throws InputException {
    return metricFor(data, List.of());
  }

  /** As {@link #metricFor(Dataset)}, where a join's other side also counts toward the weights. */
  public <T> Metric<T> metricFor(Dataset<T> data, List<T> otherSide) throws InputException {
    chooseMetric(data.type(), data).metricFor(data.type());
    noteGuess(data);
    try {
      metric = metric.fittedTo(data, otherSide);
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    } catch (IllegalArgumentException e) {
      throw new InputException(data.name(), String.valueOf(e.getMessage()));
    }
    return metric.metricFor(data.type());
  }

  public long seed() {
    return spec.get(Setting.SEED).orElse(0L);
  }

  public Execution execution() {
    return spec.get(Setting.THREADS)
        .map(environment.execution()::withThreads)
        .orElse(environment.execution());
  }

  /** Returns whether any setting says how the index is to be built. */
  public boolean hasPlan() {
    return spec.get(Setting.PLAN).orElse(Plan.AUTO) != Plan.AUTO
        || spec.has(
            Setting.PIVOTS,
            Setting.PIVOT_SELECTION,
            Setting.FANOUT,
            Setting.LEAF_SIZE,
            Setting.PARTITION,
            Setting.MEMORY_BUDGET,
            Setting.BUILD_CALL_BUDGET);
  }

  /** Returns a builder with the seed and the execution, but no plan. */
  public <T> IndexBuilder<T> builder(Metric<T> measure) {
    IndexBuilder<T> builder = Index.builder(measure).seed(seed()).using(execution());
    Optional.ofNullable(environment.background()).ifPresent(builder::background);
    // A table's objects are plain values, so no metric can tell equal ones apart.
    return measure.facts().contains(Fact.COSTLY) ? builder.mergeEqual() : builder;
  }

  /** Returns a builder with the plan's settings too. */
  public <T> IndexBuilder<T> plannedBuilder(Metric<T> measure) {
    IndexBuilder<T> builder = builder(measure);
    return UsageException.ifRefused(() -> {
      spec.get(Setting.PLAN).ifPresent(builder::plan);
      spec.get(Setting.PIVOTS).ifPresent(builder::pivots);
      spec.get(Setting.PIVOT_SELECTION)
          .map(PivotSelectors::named)
          .ifPresent(builder::pivotSelector);
      spec.get(Setting.FANOUT).ifPresent(builder::fanout);
      spec.get(Setting.LEAF_SIZE).ifPresent(builder::leafSize);
      spec.get(Setting.PARTITION).ifPresent(builder::partition);
      spec.get(Setting.MEMORY_BUDGET).ifPresent(builder::memoryBudget);
      spec.get(Setting.BUILD_CALL_BUDGET).ifPresent(builder::buildCallBudget);
      return builder;
    });
  }

  public void note(String message) {
    environment.notes().accept(message);
  }

  /** Says how many records have nothing to compare, and their {@code outcome}. */
  public void noteEmpty(Tally read, String outcome) {
    if (read.objects() + read.empty() + read.keyless() + read.excluded() == 0
        && read.tooShort() == 0) {
      note(read.file() + ": no records were read");
    }
    String remedy = metric.needsEveryField() ? "; `if_missing` lets the other fields decide" : "";
    noteCount(
        read, read.empty(), "has", "have", "an empty cell to compare, and " + outcome + remedy);
    String keys = "an empty cell for `same` or `different`, and ";
    noteCount(read, read.keyless(), "has", "have", keys + outcome);
    noteCount(read, read.excluded(), "fails", "fail", "`where`, and " + outcome);
    noteCount(read, read.tooShort(), "is", "are", "shorter than a fragment, and " + outcome);
  }

  private void noteCount(Tally read, long records, String one, String several, String rest) {
    if (records > 0) {
      String subject = records == 1 ? "1 record " + one : records + " records " + several;
      note(read.file() + ": " + subject + " " + rest);
    }
  }

  /** Says that two tables share no value of their {@code same} keys, which is mostly a mistake. */
  public void noteNoCommonKey(String one, String other) {
    note(
        (one + " and " + other)
            + " share no key of `same`, so nothing can match; check how each spells it");
  }
}
