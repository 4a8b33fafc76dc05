package io.sextant.spark;

import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.result.FrameCall;
import io.sextant.spark.internal.table.RowMeasure;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Exact joins, search and connected components of data frames. The answers are those of one machine
 * for the rows in the frames' order.
 *
 * {@snippet :
 * Dataset<Row> pairs = new SparkJoin().column("name").same("city").within(2).selfJoin(firms);
 * }
 *
 * <p>Each setting takes the text of the command-line option that it names. A method that takes data
 * frames reads and checks them at once, and throws {@link IllegalArgumentException} for a bad row
 * or settings that cannot work. The rows of a result come in no order. A row with an empty cell to
 * compare matches nothing, and such rows are {@linkplain #notingTo counted}.
 */
public final class SparkJoin {
  private Spec spec = Spec.empty();
  private FrameCall.@Nullable OwnMetric own;
  private Tuning tuning = Tuning.DEFAULTS;
  private Consumer<String> notes = LoggerFactory.getLogger(SparkJoin.class)::warn;

  /** Creates a join with no settings. */
  public SparkJoin() {}

  /**
   * Adds columns to compare, as {@code --column} does: a name, a number from 1, a range such as
   * {@code 2-141}, or several with commas between.
   */
  public SparkJoin column(String columns) {
    return add(Setting.COLUMN, columns);
  }

  /** Adds a term such as {@code 0.5*lat,lon=haversine} to a weighted sum, as {@code --field}. */
  public SparkJoin field(String term) {
    return add(Setting.FIELD, term);
  }

  /**
   * Sets the distance of a field that is empty on either side, as {@code --if-missing} does: one
   * for all fields, or one for each.
   */
  public SparkJoin ifMissing(double... distances) {
    return set(Setting.IF_MISSING, Arrays.stream(distances).boxed().toList());
  }

  /** Adds columns in all of which matching rows must agree, as {@code --same} does. */
  public SparkJoin same(String columns) {
    return add(Setting.SAME, columns);
  }

  /** Adds columns in each of which matching rows must differ, as {@code --different} does. */
  public SparkJoin different(String columns) {
    return add(Setting.DIFFERENT, columns);
  }

  /** Adds to the second data frame's {@link #column columns}, if they are not the first's. */
  public SparkJoin secondColumn(String columns) {
    return add(Setting.RIGHT_COLUMN, columns);
  }

  /** Names the second data frame's columns for the next {@link #field}. Give all or none. */
  public SparkJoin secondField(String columns) {
    return add(Setting.RIGHT_FIELD, columns);
  }

  /** Adds to the second data frame's {@link #same} columns, in the same order. */
  public SparkJoin secondSame(String columns) {
    return add(Setting.RIGHT_SAME, columns);
  }

  /** Adds to the second data frame's {@link #different} columns, in the same order. */
  public SparkJoin secondDifferent(String columns) {
    return add(Setting.RIGHT_DIFFERENT, columns);
  }

  /** Adds a condition, such as {@code population>=1000}, as {@code --where} takes it. */
  public SparkJoin where(String condition) {
    return add(Setting.WHERE, condition);
  }

  /** Adds a condition for the second data frame, in place of those of {@link #where}. */
  public SparkJoin secondWhere(String condition) {
    return add(Setting.RIGHT_WHERE, condition);
  }

  /** Adds steps that clean compared text and keys, as {@code --clean} takes them. */
  public SparkJoin clean(String steps) {
    return add(Setting.CLEAN, steps);
  }

  /** Folds the case of compared text, and of keys. */
  public SparkJoin ignoreCase() {
    return set(Setting.IGNORE_CASE, true);
  }

  /** Also tries each query's reverse complement. Pairs gain the column {@code strand}. */
  public SparkJoin bothStrands() {
    return set(Setting.BOTH_STRANDS, true);
  }

  /** Lets the ambiguity codes of DNA and RNA match. */
  public SparkJoin iupac() {
    return set(Setting.IUPAC, true);
  }

  /** Compares strings of hex digits, or whole numbers, as bits, as {@code --as hex} does. */
  public SparkJoin asBits() {
    return set(Setting.AS, BitEncoding.HEX);
  }

  /** Compares whole numbers, or strings of decimal digits, as hashes: {@code --as integer}. */
  public SparkJoin asIntegers() {
    return set(Setting.AS, BitEncoding.INTEGER);
  }

  /**
   * Sets the distance, as {@code --metric} does: {@code cosine}, {@code minkowski:p=3}, or a Java
   * file on the driver. The default goes by the columns' types.
   */
  public SparkJoin metric(String metric) {
    own = null;
    return set(Setting.METRIC, metric);
  }

  /**
   * Sets a distance between objects that Sextant reads from the columns.
   *
   * @param metric one of {@link Metrics}, or a {@linkplain SparkMetric serialisable} one. Unless it
   *     declares {@link Fact#THREAD_SAFE}, an executor's tasks take turns to call it.
   * @param type text, bits or a type of vector
   */
  public <T> SparkJoin metric(Metric<T> metric, DataType<T> type) {
    return use(new FrameCall.OwnMetric(new CustomMetric<>(metric, type), null));
  }

  /**
   * Sets a distance between your own objects, which need not be serialisable.
   *
   * @param metric as {@link #metric(Metric, DataType)} takes it
   * @param maker makes an object of a row of the compared columns, whatever their types, unless all
   *     of them are empty. It may be called several times for a row, and gets the cells as they
   *     are, whatever {@link #ignoreCase} says.
   */
  public <T> SparkJoin metricOfRows(Metric<T> metric, MapFunction<Row, T> maker) {
    return use(
        new FrameCall.OwnMetric(
            new CustomMetric<>(Metrics.levenshtein(), DataType.TEXT),
            new RowMeasure<>(metric, maker)));
  }

  /** Sets the costs, as {@code --matrix} does: {@code mpam}, or a file on the driver. */
  public SparkJoin matrix(String matrix) {
    return set(Setting.MATRIX, matrix);
  }

  /** Matches rows at a distance of at most {@code radius}. */
  public SparkJoin within(double radius) {
    return set(Setting.RADIUS, radius);
  }

  /** Matches rows whose similarity is at least {@code least}, under a metric that has one. */
  public SparkJoin similarAtLeast(double least) {
    return set(Setting.MIN_SIMILARITY, least);
  }

  /** Finds each row's {@code k} nearest, of all or of those that match. Earlier rows win ties. */
  public SparkJoin nearest(int k) {
    return set(Setting.K, k);
  }

  /** Also finds every row that is exactly as far as the k-th. */
  public SparkJoin withTies() {
    return set(Setting.TIES, true);
  }

  /**
   * Chooses a join's rows: {@code inner}; {@code left}, which adds each unmatched left row with
   * nulls beside it; or {@code anti}, which gives only those rows, under their own names.
   */
  public SparkJoin how(String kind) {
    return add(Setting.HOW, kind);
  }

  /**
   * Chooses the row that represents each of the {@link #components}, as {@code --prefer} does:
   * {@code max:COLUMN}, {@code min:COLUMN} or {@code complete}.
   */
  public SparkJoin prefer(String choice) {
    return add(Setting.PREFER, choice);
  }

  /** Sets the number of tasks that join. The default goes by the cores and the data's size. */
  public SparkJoin partitions(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException("a join needs at least 1 partition, not " + partitions);
    }
    tuning = tuning.withPartitions(partitions);
    return this;
  }

  /** Forces a strategy. A join that it does not suit is refused. */
  public SparkJoin strategy(Strategy strategy) {
    tuning = tuning.withStrategy(strategy);
    return this;
  }

  /** Forces a strategy by its name, in any letter case. */
  public SparkJoin strategy(String name) {
    return strategy(Strategy.valueOf(name.toUpperCase(Locale.ROOT)));
  }

  /** Has {@code listener} told how many rows have nothing to compare. Default: a logged warning. */
  public SparkJoin notingTo(Consumer<String> listener) {
    notes = listener;
    return this;
  }

  /**
   * Returns each close pair once, the earlier row on the left; or, with {@link #nearest}, each
   * row's nearest others. The columns are those of {@link #join}.
   */
  public Dataset<Row> selfJoin(Dataset<?> rows) {
    return call().pairs(rows, null);
  }

  /**
   * Returns the close pairs: each left column with {@code left_} before its name, each right one
   * with {@code right_}, {@code distance}, and {@code similarity} if the metric has one.
   */
  public Dataset<Row> join(Dataset<?> left, Dataset<?> right) {
    return call().pairs(left, right);
  }

  /**
   * Returns each query's matches: each column of the query with {@code query_} before its name,
   * each of the match with {@code match_}, {@code rank} from 1, {@code distance}, and {@code
   * similarity} if the metric has one.
   */
  public Dataset<Row> search(Dataset<?> data, Dataset<?> queries) {
    return call().search(data, queries);
  }

  /** Counts the pairs of {@link #selfJoin} without listing them. */
  public long countSelfJoin(Dataset<?> rows) {
    return call().count(rows, null);
  }

  /** Counts the pairs of {@link #join} without listing them. */
  public long countJoin(Dataset<?> left, Dataset<?> right) {
    return call().count(left, right);
  }

  /** Returns every query, with {@code query_} before its columns' names, and its {@code count}. */
  public Dataset<Row> countSearch(Dataset<?> data, Dataset<?> queries) {
    return call().counts(data, queries);
  }

  /**
   * Returns every row with its {@code cluster}, which holds all that a chain of close pairs
   * connects, that cluster's {@code size}, and {@code is_representative}, which is true for its
   * first row, or the one to {@link #prefer}. Clusters count from 0 in the order of those rows. A
   * column that has one of these names gets {@code kept_} before it.
   */
  public Dataset<Row> components(Dataset<?> rows) {
    return call().components(rows);
  }

  private SparkJoin add(Setting<?> setting, String text) {
    return change(() -> spec.withText(setting, text));
  }

  private <T> SparkJoin set(Setting<T> setting, T value) {
    return change(() -> spec.with(setting, value));
  }

  private SparkJoin change(Supplier<Spec> changed) {
    try {
      spec = changed.get();
      return this;
    } catch (UsageException e) {
      throw new IllegalArgumentException(FrameCall.reword(String.valueOf(e.getMessage())), e);
    }
  }

  private SparkJoin use(FrameCall.OwnMetric metric) {
    own = metric;
    return this;
  }

  private FrameCall call() {
    return new FrameCall(spec, own, tuning, notes);
  }
}
