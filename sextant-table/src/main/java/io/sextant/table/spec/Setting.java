package io.sextant.table.spec;

import static io.sextant.table.spec.Operation.CLUSTER;
import static io.sextant.table.spec.Operation.COMPARE_EMBEDDINGS;
import static io.sextant.table.spec.Operation.COMPARE_PIVOTS;
import static io.sextant.table.spec.Operation.DEDUPE;
import static io.sextant.table.spec.Operation.EMBED;
import static io.sextant.table.spec.Operation.INDEX;
import static io.sextant.table.spec.Operation.INDEX_ADD;
import static io.sextant.table.spec.Operation.INDEX_BUILD;
import static io.sextant.table.spec.Operation.JOIN;
import static io.sextant.table.spec.Operation.PICK;
import static io.sextant.table.spec.Operation.PROFILE;
import static io.sextant.table.spec.Operation.SEARCH;

import io.sextant.Plan;
import io.sextant.embed.FastMap;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.internal.metric.edit.Typos;
import io.sextant.io.InputFormat;
import io.sextant.io.OutputFormat;
import io.sextant.metric.MetricSpec;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelectors;
import io.sextant.text.CleanStep;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A typed key of a {@link Spec}. Each has the name of a command-line option, with underscores, and
 * the meaning that the manual gives that option. A column is a name, a number from 1, a range such
 * as {@code 2-141}, or several of these with commas between them.
 */
@SuppressWarnings("UnusedTypeParameter") // T types the value in Spec's methods.
public final class Setting<T> {
  private static final Map<String, Setting<?>> BY_NAME = new LinkedHashMap<>();

  private static final Set<Operation> ALL = EnumSet.allOf(Operation.class);
  private static final Set<Operation> READING = EnumSet.complementOf(EnumSet.of(INDEX));
  private static final Set<Operation> WRITING = EnumSet.range(SEARCH, COMPARE_PIVOTS);
  private static final Set<Operation> PAIRING = Set.of(SEARCH, JOIN);
  private static final Set<Operation> TWO_TABLES = plus(PAIRING, COMPARE_PIVOTS);
  private static final Set<Operation> SECOND_FILE = plus(TWO_TABLES, PROFILE);
  private static final Set<Operation> GROUPING = Set.of(CLUSTER, DEDUPE);
  private static final Set<Operation> KEYED = plus(GROUPING, SEARCH, JOIN);
  private static final Set<Operation> INDEXING = plus(KEYED, COMPARE_PIVOTS, INDEX_BUILD);
  private static final Set<Operation> FITTING = Set.of(EMBED, COMPARE_EMBEDDINGS);

  /** Finds the k nearest, of all or of those that match; or picks so many. */
  public static final Setting<Integer> K =
      count("k", 1, plus(TWO_TABLES, COMPARE_EMBEDDINGS, PICK));

  /** The greatest distance of a match. Only under an inner product may it be negative. */
  public static final Setting<Double> RADIUS =
      one("radius", Double.class, plus(INDEXING, PROFILE, COMPARE_EMBEDDINGS));

  /** The least similarity of a match, under a metric that has one. */
  public static final Setting<Double> MIN_SIMILARITY =
      one("min_similarity", Double.class, plus(INDEXING, PROFILE));

  /** Also finds all that are as near as the k-th. */
  public static final Setting<Boolean> TIES = one("ties", Boolean.class, TWO_TABLES);

  /** Counts the hits in place of listing them. */
  public static final Setting<Boolean> COUNT = one("count", Boolean.class, TWO_TABLES);

  /** Whether a join gives its pairs, its unmatched left records, or both. */
  public static final Setting<JoinKind> HOW = one("how", JoinKind.class, Set.of(JOIN));

  /** Lets each record of a join's two tables be in one pair at most, the nearest pairs first. */
  public static final Setting<Boolean> ONE_TO_ONE = one("one_to_one", Boolean.class, Set.of(JOIN));

  /** Lets an added record take the place of the one that has its id. */
  public static final Setting<Boolean> REPLACE = one("replace", Boolean.class, Set.of(INDEX_ADD));

  /** How neighbours form groups. */
  public static final Setting<ClusterRule> RULE = one("rule", ClusterRule.class, GROUPING);

  /** Which record represents a group. */
  public static final Setting<Prefer> PREFER = one("prefer", Prefer.class, GROUPING);

  /** For the directional rule: the column that says how many each record stands for. */
  public static final Setting<String> COUNT_COLUMN = one("count_column", String.class, GROUPING);

  /** For HDBSCAN: the fewest records in a cluster. */
  public static final Setting<Integer> MIN_CLUSTER_SIZE = count("min_cluster_size", 2, GROUPING);

  /** For DBSCAN and HDBSCAN: the records that make a core. */
  public static final Setting<Integer> MIN_POINTS = count("min_points", 1, GROUPING);

  /** The embedding method, or those to compare. */
  public static final Setting<List<Method>> METHOD = values("method", Method.class, FITTING);

  /** The number of coordinates, or those to compare. */
  public static final Setting<List<Integer>> DIMENSIONS =
      values("dimensions", Integer.class, FITTING);

  /** The column of classes by which embeddings are judged. */
  public static final Setting<String> CLASS =
      one("class", String.class, Set.of(COMPARE_EMBEDDINGS));

  /** The number of records to sample. */
  public static final Setting<Integer> SAMPLE =
      count("sample", 2, Set.of(PROFILE, COMPARE_EMBEDDINGS));

  /** The Lp distance that a contractive embedding's coordinates are scaled for. */
  public static final Setting<Double> NORM = one("norm", Double.class, FITTING);

  /** The most objects in a reference set. */
  public static final Setting<Integer> LARGEST_SET = one("largest_set", Integer.class, FITTING);

  /** The reference sets that SparseMap draws for each one that it keeps. */
  public static final Setting<Integer> CANDIDATE_SETS =
      one("candidate_sets", Integer.class, FITTING);

  /** The members of each set that SparseMap measures. */
  public static final Setting<Integer> MEASURED = one("measured", Integer.class, FITTING);

  /** FastMap's variant. */
  public static final Setting<FastMap.Variant> VARIANT =
      one("variant", FastMap.Variant.class, FITTING);

  /** Whether FastMap's pivots may be a pair whose squared distance is negative. */
  public static final Setting<FastMap.PivotPairs> PIVOT_PAIRS =
      one("pivot_pairs", FastMap.PivotPairs.class, FITTING);

  /** The steps of FastMap's search for far pivots. */
  public static final Setting<Integer> ROUNDS = one("rounds", Integer.class, FITTING);

  /** FastMap stops at an axis this many times shorter than the first. */
  public static final Setting<Double> AXIS_RATIO = one("axis_ratio", Double.class, FITTING);

  /** How many references MetricMap draws. */
  public static final Setting<MetricMap.Sample> REFERENCE_SAMPLE =
      one("reference_sample", MetricMap.Sample.class, FITTING);

  /** MetricMap's origin. */
  public static final Setting<MetricMap.Origin> ORIGIN =
      one("origin", MetricMap.Origin.class, FITTING);

  /** The objects on which landmark MDS is fitted. */
  public static final Setting<Integer> LANDMARKS = count("landmarks", 2, FITTING);

  /** What MetricMap does with axes that subtract from the squared distance. */
  public static final Setting<MetricMap.Distance> NEGATIVE_AXES =
      one("negative_axes", MetricMap.Distance.class, FITTING);

  /** The steps that clean compared text, and keys. */
  public static final Setting<List<CleanStep>> CLEAN = values("clean", CleanStep.class, READING);

  /** Adds the step {@link CleanStep#CASE} to {@link #CLEAN}. */
  public static final Setting<Boolean> IGNORE_CASE = one("ignore_case", Boolean.class, READING);

  /** The columns in all of which matching records must agree. */
  public static final Setting<List<String>> SAME = columns("same", plus(KEYED, PROFILE));

  /** The columns in each of which matching records must differ. */
  public static final Setting<List<String>> DIFFERENT = columns("different", plus(KEYED, PROFILE));

  /**
   * Conditions such as {@code population>=1000}, which a record must pass to match: one of a
   * search's data, or of each side of a join that has the column.
   */
  public static final Setting<List<String>> WHERE = columns("where", plus(KEYED, PROFILE, PICK));

  /** The distance, as {@link MetricSpec#parse} takes it, or the name of a {@link CustomMetric}. */
  public static final Setting<String> METRIC = one("metric", String.class, ALL);

  /** Also tries the reverse complement of each query of DNA or RNA. */
  public static final Setting<Boolean> BOTH_STRANDS = one("both_strands", Boolean.class, KEYED);

  /** Lets the ambiguity codes of DNA and RNA match. */
  public static final Setting<Boolean> IUPAC = one("iupac", Boolean.class, READING);

  /** The file of a substitution matrix, or {@code mpam}. */
  public static final Setting<String> MATRIX = one("matrix", String.class, ALL);

  /** The terms of a weighted sum, in place of {@link #COLUMN} and {@link #METRIC}. */
  public static final Setting<List<FieldSpec>> FIELD =
      new Setting<>("field", ValueType.repeated(FieldSpec.class), ALL);

  /** The distance of a {@link #FIELD} that either record lacks: one for all, or one for each. */
  public static final Setting<List<Double>> IF_MISSING = values("if_missing", Double.class, ALL);

  /** The columns to compare. */
  public static final Setting<List<String>> COLUMN = columns("column", READING);

  /** The column of ids. */
  public static final Setting<String> ID = one("id", String.class, READING);

  /** The columns to copy to the results. */
  public static final Setting<List<String>> KEEP = columns("keep", READING);

  /** The format of a file. */
  public static final Setting<InputFormat> INPUT_FORMAT =
      one("input_format", InputFormat.class, READING);

  /** Reads the compared cells as bits. */
  public static final Setting<BitEncoding> AS = one("as", BitEncoding.class, READING);

  /** The spellings of a missing value, in place of the usual ones. */
  public static final Setting<List<String>> MISSING = values("missing", String.class, READING);

  /** The encoding of the first file. */
  public static final Setting<Charset> ENCODING = one("encoding", Charset.class, READING);

  /** What separates cells; {@code tab} is a tab. */
  public static final Setting<String> DELIMITER = one("delimiter", String.class, READING);

  /** A workbook's sheet, by name or by number from 1. */
  public static final Setting<String> SHEET = one("sheet", String.class, READING);

  /** Whether a row of column names comes before the records. */
  public static final Setting<Boolean> HEADER = one("header", Boolean.class, READING);

  /** Compares every window of this many letters. */
  public static final Setting<Integer> FRAGMENTS = one("fragments", Integer.class, READING);

  /** The most records to read of the data, or of each side of a join. */
  public static final Setting<Long> LIMIT =
      new Setting<>("limit", ValueType.atLeast(Long.class, 0), READING);

  /** The most queries. */
  public static final Setting<Long> QUERY_LIMIT =
      new Setting<>(
          "query_limit",
          ValueType.atLeast(Long.class, 0),
          Set.of(SEARCH, COMPARE_PIVOTS, COMPARE_EMBEDDINGS));

  /** The {@link #COLUMN} of the second table: a join's right side, or a search's queries. */
  public static final Setting<List<String>> RIGHT_COLUMN = columns("right_column", SECOND_FILE);

  /** The second table's {@link #ID}. */
  public static final Setting<String> RIGHT_ID = one("right_id", String.class, SECOND_FILE);

  /** The second table's {@link #KEEP}. */
  public static final Setting<List<String>> RIGHT_KEEP =
      columns("right_keep", Set.of(JOIN, PROFILE));

  /** The second table's {@link #SAME}, in the same order. */
  public static final Setting<List<String>> RIGHT_SAME =
      columns("right_same", plus(PAIRING, PROFILE));

  /** The second table's {@link #DIFFERENT}, in the same order. */
  public static final Setting<List<String>> RIGHT_DIFFERENT =
      columns("right_different", plus(PAIRING, PROFILE));

  /** The second table's {@link #WHERE}. An empty text stands for none. */
  public static final Setting<List<String>> RIGHT_WHERE =
      columns("right_where", plus(PAIRING, PROFILE));

  /** The second table's columns for each {@link #FIELD}. */
  public static final Setting<List<String>> RIGHT_FIELD = columns("right_field", SECOND_FILE);

  /** The second file's {@link #INPUT_FORMAT}. */
  public static final Setting<InputFormat> RIGHT_FORMAT =
      one("right_format", InputFormat.class, SECOND_FILE);

  /** The second file's {@link #ENCODING}. */
  public static final Setting<Charset> RIGHT_ENCODING =
      one("right_encoding", Charset.class, SECOND_FILE);

  /** The second file's {@link #DELIMITER}. */
  public static final Setting<String> RIGHT_DELIMITER =
      one("right_delimiter", String.class, SECOND_FILE);

  /** The second file's {@link #SHEET}. */
  public static final Setting<String> RIGHT_SHEET = one("right_sheet", String.class, SECOND_FILE);

  /** The second file's {@link #HEADER}. */
  public static final Setting<Boolean> RIGHT_HEADER =
      one("right_header", Boolean.class, SECOND_FILE);

  /** The format in which results are written. */
  public static final Setting<OutputFormat> OUTPUT_FORMAT =
      one("output_format", OutputFormat.class, WRITING);

  /** Leaves the compared text out of the results. */
  public static final Setting<Boolean> NO_TEXT =
      one("no_text", Boolean.class, plus(PAIRING, CLUSTER, PICK, EMBED));

  /** Puts no apostrophe before CSV text that a spreadsheet would run as a formula. */
  public static final Setting<Boolean> RAW = one("raw", Boolean.class, WRITING);

  /** The most threads. */
  public static final Setting<Integer> THREADS = count("threads", 1, ALL);

  /** Seeds random choices. */
  public static final Setting<Long> SEED = one("seed", Long.class, ALL);

  /** The index's filter. It changes the time, never the answer. */
  public static final Setting<Plan> PLAN = one("plan", Plan.class, INDEXING);

  /** The pivots of the table, or of each node of the MVP-tree. */
  public static final Setting<Integer> PIVOTS = one("pivots", Integer.class, INDEXING);

  /** How pivots are chosen, as {@link PivotSelectors#named} takes it. */
  public static final Setting<String> PIVOT_SELECTION =
      one("pivot_selection", String.class, plus(INDEXING, EMBED, COMPARE_EMBEDDINGS));

  /** The parts that each pivot of the MVP-tree cuts into. */
  public static final Setting<Integer> FANOUT = one("fanout", Integer.class, INDEXING);

  /** The most objects in a leaf of the MVP-tree. */
  public static final Setting<Integer> LEAF_SIZE = one("leaf_size", Integer.class, INDEXING);

  /** Where the MVP-tree cuts. */
  public static final Setting<Partition> PARTITION = one("partition", Partition.class, INDEXING);

  /** The most bytes that the index keeps beside the objects. */
  public static final Setting<Long> MEMORY_BUDGET =
      new Setting<>("memory_budget", ValueType.amount(1024), INDEXING);

  /** The most distance calls that the build makes. */
  public static final Setting<Long> BUILD_CALL_BUDGET =
      new Setting<>("build_call_budget", ValueType.amount(1000), INDEXING);

  private final String name;
  private final Set<Operation> operations;
  final ValueType type;

  private Setting(String name, ValueType type, Set<Operation> operations) {
    this.name = name;
    this.type = type;
    this.operations = operations;
    BY_NAME.put(name, this);
  }

  private static <T> Setting<T> one(String name, Class<T> type, Set<Operation> operations) {
    return new Setting<>(name, ValueType.of(type), operations);
  }

  private static Setting<Integer> count(String name, int least, Set<Operation> operations) {
    return new Setting<>(name, ValueType.atLeast(Integer.class, least), operations);
  }

  private static <T> Setting<List<T>> values(
      String name, Class<T> type, Set<Operation> operations) {
    return new Setting<>(name, ValueType.commaSeparated(type), operations);
  }

  /** Only a header shows whether a comma is part of a name, so the text is not split here. */
  private static Setting<List<String>> columns(String name, Set<Operation> operations) {
    return new Setting<>(name, ValueType.repeated(String.class), operations);
  }

  private static Set<Operation> plus(Set<Operation> some, Operation... more) {
    Set<Operation> all = EnumSet.copyOf(some);
    Collections.addAll(all, more);
    return all;
  }

  /** Returns every setting. */
  public static List<Setting<?>> all() {
    return List.copyOf(BY_NAME.values());
  }

  /** Returns the setting of this name, or throws {@link UsageException} with the nearest name. */
  public static Setting<?> named(String name) {
    Setting<?> setting = BY_NAME.get(name);
    if (setting == null) {
      throw new UsageException(
          "there is no setting '" + name + "'; " + Typos.advice(name, BY_NAME.keySet()));
    }
    return setting;
  }

  /**
   * Puts the settings and operations that a message or a note names in a front end's own words.
   *
   * @param wording takes a name, and what follows it between the backticks: nothing, {@code =} and
   *     a value, or {@code ()} after an operation
   */
  public static String reword(String message, BiFunction<String, String, String> wording) {
    return Pattern.compile("`([a-z_]+)(\\(\\)|=[^`]*|)`")
        .matcher(message)
        .replaceAll(named -> {
          // Other backticks come from the user's own text.
          boolean known = BY_NAME.containsKey(named.group(1)) || named.group(2).equals("()");
          return Matcher.quoteReplacement(
              known ? wording.apply(named.group(1), named.group(2)) : named.group());
        });
  }

  /** Returns the name, such as {@code min_similarity}. */
  public String name() {
    return name;
  }

  /** Returns whether {@code operation} takes this setting. */
  public boolean appliesTo(Operation operation) {
    return operations.contains(operation);
  }

  /** Returns whether the value is true or false. */
  public boolean isFlag() {
    return type.item() == Boolean.class;
  }

  /** Returns whether the value is a list. */
  public boolean isList() {
    return type.isList();
  }

  /** Returns the words that the setting takes, or none if it takes other values. */
  public List<String> choices() {
    return type.choices();
  }

  /** Returns the name in backticks, as messages give it. */
  @Override
  public String toString() {
    return "`" + name + "`";
  }
}
