package io.sextant.spark.internal.table;

import io.sextant.cli.BadInput;
import io.sextant.cli.Request;
import io.sextant.cli.WrongCall;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.PartReader;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.VectorType;
import io.sextant.spark.internal.join.SpreadJoin;
import io.sextant.spark.internal.join.Tuning;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.task.JoinLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a join, which may be one, as objects of one type, and what to find among them.
 *
 * @param left the queries of a search
 */
public record Sides<T>(Side left, Side right, PortableMetric<T> measure, Request request) {
  /** Plans the join, and has {@code ending} run it. Either may refuse a forced strategy. */
  public <R> R join(Tuning tuning, Function<SpreadJoin<T>, R> ending) {
    var _ = hasSimilarity();
    JoinLimits wanted = JoinLimits.of(request.search(), measure.metric());
    return WrongCall.ifRefused(() ->
        ending.apply(
            left == right
                ? SpreadJoin.self(left.items(), measure, wanted, tuning)
                : SpreadJoin.between(left.items(), right.items(), measure, wanted, tuning)));
  }

  /** Returns whether the metric has a similarity, and refuses a threshold on one that it lacks. */
  public boolean hasSimilarity() {
    return request.checkSimilarity(measure.metric());
  }

  /** Returns these sides under another measure of the same bytes. */
  public <U> Sides<U> under(PortableMetric<U> other) {
    return new Sides<>(left, right, other, request);
  }

  /**
   * Reads the tables of a request, in the order in which the command line names them.
   *
   * @param labelled whether the sides will be asked for their labels
   */
  public record Reader(
      Request request, JavaSparkContext spark, boolean labelled, Consumer<String> notes) {

    /** Reads with the request's {@code reader}. A search with no second table has typed queries. */
    public Sides<?> read(DataReader reader, Table first, @Nullable Table second)
        throws InputException {
      PartReader firstReader = PartReader.of(reader);
      Dataset<?> sample = first.sample(firstReader);
      Opened opened = new Opened(first, firstReader, sample);
      if (second == null && !request.isSearch()) {
        return read(sample.type(), opened, null, reader);
      }
      WrongCall.check(
          request.isSearch() || sample.type() != DataType.DISTANCES,
          "a distance matrix is joined with itself; for new rows, use search");
      request.turnToSecond(reader);
      Table other = second != null ? second : typedQueries(reader, sample);
      boolean settled = sample.records() > 0;
      PartReader otherReader =
          PartReader.ofSecond(reader, settled ? sample.type() : null, List.of());
      Dataset<?> otherSample = request.checkSecond(sample, () -> other.sample(otherReader), notes);
      DataType<?> type = settled ? common(sample.type(), otherSample) : otherSample.type();
      return read(type, opened, new Opened(other, otherReader, otherSample), reader);
    }

    private record Opened(Table table, PartReader reader, Dataset<?> sample) {}

    private Table typedQueries(DataReader reader, Dataset<?> data) throws InputException {
      WrongCall.check(
          data.type() != DataType.FIELDS || !data.objects().isEmpty(),
          "with --field and this data, give the queries in a file");
      return new TypedQueries(reader.parseQueries("--query", request.typedQueries(), data), spark);
    }

    /** A sample cannot show that all of a table fits in a narrower type, so this only widens. */
    private static DataType<?> common(DataType<?> type, Dataset<?> other) {
      if (other.type() == type || other.records() == 0) {
        return type;
      } else if (type instanceof VectorType && other.type() instanceof VectorType) {
        return VectorType.DOUBLES;
      }
      return type.base() == DataType.TEXT && other.isText() ? DataType.SEQUENCE : type;
    }

    private <T> Sides<T> read(
        DataType<T> type, Opened first, @Nullable Opened second, DataReader reader)
        throws InputException {
      Packing<T> packing = Packing.of(type);
      PortableMetric<T> unfitted = PortableMetric.of(request.metricFor(type), packing);
      Side one = side(type, unfitted, first, first.reader);
      Side other = one;
      if (second != null) {
        boolean checksIds = type == DataType.DISTANCES && labelled;
        PartReader its =
            checksIds ? PartReader.ofSecond(reader, type, one.matrixIds()) : second.reader;
        other = side(type, unfitted, second, its);
      }
      Side left = request.isSearch() ? other : one;
      Side right = request.isSearch() ? one : other;
      checkRuns(unfitted, left == right ? List.of(right) : List.of(right, left));
      request.fit(
          type,
          (text, field) -> fitted(text, right, new VectorOf<>(packing, type.toString(), field)));
      Metric<T> metric = request.metricFor(type);
      Metric<T> relied = request.scans() ? Metric.nonMetric(metric) : metric;
      return new Sides<>(left, right, PortableMetric.of(relied, packing), request);
    }

    private <T> Side side(
        DataType<T> type, PortableMetric<T> measure, Opened opened, PartReader reader)
        throws InputException {
      String columns = PartReader.columnsOf(opened.sample);
      Parser<T> parser = new Parser<>(reader, type.toString(), measure, columns, labelled);
      Dataset<?> sample =
          opened.sample.objects().isEmpty() ? opened.sample.as(type) : opened.sample;
      return new Side(opened.table, sample, parser, notes);
    }

    /** Each run's objects go with its first, so all go together if the firsts do. */
    private static <T> void checkRuns(PortableMetric<T> measure, List<Side> sides) {
      List<Run.First> firsts = new ArrayList<>();
      sides.forEach(side -> firsts.addAll(side.firstObjects()));
      try {
        Parser.check(
            measure.metric(), firsts.stream().map(f -> measure.decode(f.object())).toList());
      } catch (InvalidObjectException e) {
        throw new BadInput(firsts.get((int) e.position()).place(), "the record " + e.reason());
      }
    }

    private static String fitted(String text, Side data, VectorOf<?> vectorOf) {
      try {
        MetricSpec spec = MetricSpec.parse(text);
        return spec.needsFit()
            ? spec.fittedTo(VectorType.DOUBLES, data.vectors(vectorOf)).toString()
            : text;
      } catch (IllegalArgumentException e) {
        throw new BadInput(data.sample().name(), String.valueOf(e.getMessage()));
      }
    }
  }
}
