package io.sextant.spark.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.Plan;
import io.sextant.internal.distributed.BlockIndex;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.Similarity;
import io.sextant.metric.VectorType;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.task.JoinLimits;
import io.sextant.table.internal.MetricChoice;
import io.sextant.table.internal.ReaderSpec;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The two sides of a join, which may be one, as objects of one type, and what to find among them.
 *
 * @param left the queries of a search
 */
public record ParsedSides<T>(
    ParsedTable left, ParsedTable right, PortableMetric<T> measure, Request request) {
  /** Plans the join, and has {@code ending} split it. Either may refuse a forced strategy. */
  public <R> R join(Tuning tuning, Function<SpreadJoin<T>, R> ending) {
    var _ = hasSimilarity();
    JoinLimits wanted = JoinLimits.of(request.search(), measure.metric());
    return UsageException.ifRefused(() ->
        ending.apply(
            left == right
                ? SpreadJoin.self(left.items(), measure, wanted, tuning)
                : SpreadJoin.between(left.items(), right.items(), measure, wanted, tuning)));
  }

  /** Returns whether the metric has a similarity, and refuses a threshold on one that it lacks. */
  public boolean hasSimilarity() {
    return request.checkSimilarity(measure.metric());
  }

  public Similarity.Scale similarityScale() {
    return request.similarityScale(measure.metric());
  }

  /** Returns these sides under another measure of the same bytes. */
  public <U> ParsedSides<U> under(PortableMetric<U> other) {
    return new ParsedSides<>(left, right, other, request);
  }

  /**
   * Reads the tables of a request.
   *
   * @param labelled whether the sides will be asked for their labels
   */
  public record SideReader(Request request, JavaSparkContext spark, boolean labelled) {
    /** Stands for the shape of a key whose objects have several. */
    static final long MIXED = Long.MIN_VALUE;

    private record Sampled(DistributedTable table, SplitReader reader, Dataset<?> sample) {}

    /** Reads a search's data and queries, or a join's sides. Queries may also be {@code typed}. */
    public ParsedSides<?> read(
        DistributedTable first, @Nullable DistributedTable second, List<String> typed)
        throws InputException {
      SplitReader firstReader =
          new SplitReader(request.firstTable(second != null), false, null, List.of());
      Dataset<?> sample = first.sample(firstReader);
      Sampled opened = new Sampled(first, firstReader.following(sample), sample);
      if (second == null) {
        request.checkNoSecondTable();
        if (!isSearch()) {
          return read(sample.type(), opened, null);
        }
      }
      UsageException.check(
          isSearch() || sample.type() != DataType.DISTANCES,
          "a distance matrix is joined with itself; for new rows, use search");
      ReaderSpec spec = request.secondTable(false).following(sample.rules());
      boolean settled = sample.records() > 0;
      SplitReader reader = new SplitReader(spec, true, settled ? sample.type() : null, List.of());
      DistributedTable other = second != null ? second : typedQueries(spec, typed, sample);
      Dataset<?> otherSample;
      try {
        otherSample = other.sample(reader);
      } catch (InputException e) {
        throw Request.ofSecondTable(e);
      }
      request.checkLabels(otherSample);
      request.checkConditions(sample, otherSample);
      DataType<?> type = settled ? common(sample.type(), otherSample) : otherSample.type();
      return read(type, opened, new Sampled(other, reader, otherSample));
    }

    private boolean isSearch() {
      return request.operation() == Operation.SEARCH;
    }

    private DistributedTable typedQueries(ReaderSpec spec, List<String> typed, Dataset<?> data)
        throws InputException {
      UsageException.check(
          !request.hasKeys(),
          "`same` and `different` need a file of queries that has those columns");
      UsageException.check(
          data.type() != DataType.FIELDS || !data.objects().isEmpty(),
          "with `field` and this data, give the queries in a file");
      return new TypedQueries(
          spec.reader(request::note).parseQueries("the query", typed, data), spark);
    }

    /** A sample cannot show that all of a table fits in a narrower type, so this only widens. */
    private static DataType<?> common(DataType<?> type, Dataset<?> other) {
      if (other.type() == type || other.records() == 0) {
        return type;
      } else if (type instanceof VectorType && other.type() instanceof VectorType) {
        return VectorType.DOUBLES;
      } else if (type instanceof VectorType && other.type() == DataType.SPARSE) {
        return DataType.SPARSE;
      }
      return type.base() == DataType.TEXT && other.isText() ? DataType.SEQUENCE : type;
    }

    private <T> ParsedSides<T> read(DataType<T> type, Sampled first, @Nullable Sampled second)
        throws InputException {
      Packing<T> packing = Packing.of(type);
      MetricChoice choice = request.chooseMetric(type, first.sample);
      PortableMetric<T> unfitted = PortableMetric.of(choice.metricFor(type), packing);
      ParsedTable one = parse(type, unfitted, first, first.reader);
      ParsedTable other = one;
      if (second != null) {
        List<String> ids = type == DataType.DISTANCES && labelled ? one.matrixIds() : List.of();
        other =
            parse(
                type,
                unfitted,
                second,
                new SplitReader(
                    second.reader.spec(), true, second.reader.firstType(), List.copyOf(ids)));
        if (request.spec().has(Setting.SAME)
            && one.objects() > 0
            && other.objects() > 0
            && one.sameKeys().intersection(other.sameKeys()).isEmpty()) {
          request.noteNoCommonKey(first.table.name(), second.table.name());
        }
      }
      ParsedTable left = isSearch() ? other : one;
      ParsedTable right = isSearch() ? one : other;
      List<ParsedTable> tables = left == right ? List.of(right) : List.of(right, left);
      if (request.spec().has(Setting.SAME)) {
        checkKeys(unfitted, tables);
      } else {
        checkSplits(unfitted, tables);
      }
      request.noteGuess(right.sample());
      Metric<T> metric =
          choice
              .fitted((spec, field) ->
                  spec.hasWeights()
                      ? fitted(
                          spec,
                          isSearch() ? List.of(right) : tables,
                          new FittedValue<>(packing, type, field, DataType.TEXT))
                      : fitted(
                          spec,
                          List.of(right),
                          new FittedValue<>(packing, type, field, VectorType.DOUBLES)))
              .metricFor(type);
      boolean scans = request.spec().get(Setting.PLAN).equals(Optional.of(Plan.SCAN));
      return new ParsedSides<>(
          left,
          right,
          PortableMetric.of(scans ? Metric.nonMetric(metric) : metric, packing),
          request);
    }

    private <T> ParsedTable parse(
        DataType<T> type, PortableMetric<T> measure, Sampled opened, SplitReader reader)
        throws InputException {
      SplitParser<T> parser =
          new SplitParser<>(reader, type, measure, SplitReader.columnsOf(opened.sample), labelled);
      Dataset<?> sample =
          opened.sample.objects().isEmpty() ? opened.sample.as(type) : opened.sample;
      return new ParsedTable(opened.table, sample, parser, request);
    }

    /** Refuses a key whose objects differ in length, under a metric that needs those to agree. */
    @SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
    private static <T> void checkKeys(PortableMetric<T> measure, List<ParsedTable> tables) {
      Function<byte[], Long> shape =
          (Packing.Converter<byte[], Long>)
              bytes -> BlockIndex.shapeOf(measure.metric(), measure.decode(bytes));
      if (tables.stream()
          .flatMap(table -> table.firstObjects().stream())
          .allMatch(first -> shape.apply(first.object()) == 0)) {
        return;
      }
      List<String> mixed =
          tables.stream()
              .map(ParsedTable::items)
              .reduce(JavaRDD::union)
              .orElseThrow()
              .mapToPair(
                  item -> new Tuple2<>(new String(item.same(), UTF_8), shape.apply(item.object())))
              .reduceByKey((a, b) -> a.equals(b) ? a : MIXED)
              .filter(key -> key._2() == MIXED)
              .keys()
              .take(1);
      if (!mixed.isEmpty()) {
        throw new BadTableException(
            tables.getFirst().sample().name(),
            "the records with the key "
                + InputErrors.quote(mixed.getFirst().replace('\0', ','))
                + " differ in length, which this metric cannot compare");
      }
    }

    /** Each split's objects go with its first, so all go together if the firsts do. */
    private static <T> void checkSplits(PortableMetric<T> measure, List<ParsedTable> sides) {
      List<SplitSummary.First> firsts = new ArrayList<>();
      sides.forEach(side -> firsts.addAll(side.firstObjects()));
      try {
        SplitParser.check(
            measure.metric(), firsts.stream().map(f -> measure.decode(f.object())).toList());
      } catch (InvalidObjectException e) {
        throw new BadTableException(
            firsts.get((int) e.position()).place(), "the record " + e.reason());
      }
    }

    private static <P> MetricSpec fitted(
        MetricSpec spec, List<ParsedTable> data, FittedValue<?, P> valueOf) {
      try {
        return spec.fittedTo(valueOf.wanted(), ParsedTable.values(data, valueOf));
      } catch (IllegalArgumentException e) {
        throw new BadTableException(
            data.getFirst().sample().name(), String.valueOf(e.getMessage()));
      }
    }
  }
}
