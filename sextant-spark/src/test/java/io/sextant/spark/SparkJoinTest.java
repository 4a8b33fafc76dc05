package io.sextant.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** The data frame API gives a plain loop's answer, beside the user's columns. */
class SparkJoinTest {
  private static final List<String> WORDS = Samples.words(200, 3);
  private static final AtomicInteger CALLERS = new AtomicInteger();
  private static final AtomicInteger TICKETS = new AtomicInteger();

  /** Returns the rows 0, 1, 2, ... in three partitions, each as {@code id} and {@code columns}. */
  private static Dataset<Row> rows(int count, String... columns) {
    List<String> all = new ArrayList<>(List.of("id"));
    all.addAll(List.of(columns));
    return LocalSpark.session().range(0, count, 1, 3).selectExpr(all.toArray(String[]::new));
  }

  private static Dataset<Row> words() {
    return Pairs.frameOf(LocalSpark.session(), WORDS);
  }

  private static List<String> shown(Dataset<Row> frame) {
    return frame.collectAsList().stream().map(row -> row.mkString(" ")).toList();
  }

  @Test
  void aSelfJoinKeepsEveryColumnOfBothRows() {
    Dataset<Row> wide =
        words().selectExpr("*", "map('k', id) as `a.b`", "1 as distance", "2 as distance");
    Dataset<Row> pairs = new SparkJoin().column("word").within(1).selfJoin(wide);
    assertThat(String.join(" ", pairs.columns()))
        .isEqualTo(
            "left_id left_word left_a.b left_distance left_distance"
                + " right_id right_word right_a.b right_distance right_distance distance");
    assertThat(pairs.schema().fields()[2].dataType())
        .isEqualTo(wide.schema().fields()[2].dataType());
    Pairs.assertAre(pairs, Pairs.within(WORDS, Metrics.levenshtein(), 1));
  }

  @Test
  void searchRanksAndCountsEachQuerysMatches() {
    Dataset<Row> data = rows(4, "array('ab', 'AC', 'ad', 'zzzz')[id] as name", "id % 2 as shop");
    Dataset<Row> queries = rows(2, "array('ac', null)[id] as typed", "1 as outlet");
    List<String> notes = new ArrayList<>();
    SparkJoin join = new SparkJoin().column("name").secondColumn("typed").ignoreCase();
    Dataset<Row> found = join.notingTo(notes::add).nearest(2).withTies().search(data, queries);
    assertThat(shown(found.select("query_typed", "match_name", "rank", "distance")))
        .containsExactlyInAnyOrder("ac AC 1 0.0", "ac ab 2 1.0", "ac ad 3 1.0");
    assertThat(notes)
        .satisfiesExactlyInAnyOrder(
            note -> assertThat(note).contains("comparing", "name", "levenshtein"),
            note -> assertThat(note).startsWith("the queries: 1 record has an empty cell"));
    assertThat(shown(join.same("shop").secondSame("outlet").countSearch(data, queries)))
        .containsExactlyInAnyOrder("0 ac 1 2", "1 null 1 0");
    assertThat(join.countJoin(data, queries)).isEqualTo(2);
  }

  @Test
  void bothStrandsAddTheStrand() {
    Dataset<Row> reads = rows(3, "array('TTAACCGGATT', 'CCTCCGGTTCC', 'ACACAC')[id] as read");
    Dataset<Row> primers = rows(1, "'AAYCGGA' as read");
    SparkJoin join = new SparkJoin().column("read").metric("infix-levenshtein").within(0);

    Dataset<Row> found = join.iupac().bothStrands().search(reads, primers);

    assertThat(shown(found.select("match_id", "strand"))).containsExactlyInAnyOrder("0 +", "1 -");
  }

  @Test
  void componentsGiveEmptyRowsTheirOwnCluster() {
    Dataset<Row> rows =
        rows(6, "array('aa', null, 'zz', 'bb', ' ', 'ab')[id] as name", "7 as Size");
    Dataset<Row> clusters = new SparkJoin().column("name").within(1).components(rows);
    assertThat(clusters.columns())
        .containsExactly("id", "name", "kept_Size", "cluster", "size", "is_representative");
    assertThat(shown(clusters.drop("name", "kept_Size")))
        .containsExactlyInAnyOrder(
            "0 0 3 true", "1 1 1 true", "2 2 1 true", "3 0 3 false", "4 3 1 true", "5 0 3 false");
  }

  @Test
  void everyKindOfVectorColumnGivesTheSamePairs() {
    UDF1<Long, Vector> mixed =
        id -> {
          Vector dense = Vectors.dense(new double[] {(double) (id % 7), (double) (id % 5)});
          return id % 2 == 0 ? dense : dense.toSparse();
        };
    Dataset<Row> rows =
        rows(
                50,
                "id % 7 as x",
                "cast(id % 5 as decimal(5, 2)) as y",
                "array(float(id % 7), float(id % 5)) as floats",
                "array(array(int(id % 7)), array(int(id % 5))) as nested")
            .withColumn("ml", udf(mixed, SQLDataTypes.VectorType()).apply(col("id")));
    List<double[]> vectors = Pairs.range(50).map(id -> new double[] {id % 7, id % 5}).toList();
    List<String> expected = Pairs.within(vectors, Metrics.euclidean(), 1.5);
    Pairs.assertAre(new SparkJoin().column("ml").within(1.5).selfJoin(rows), expected);
    for (String columns : List.of("x,y", "floats", "nested")) {
      assertThat(new SparkJoin().column(columns).within(1.5).countSelfJoin(rows))
          .isEqualTo(expected.size());
    }
    SparkJoin byObject =
        new SparkJoin().metric(Metrics.euclidean(VectorType.FLOATS), VectorType.FLOATS);
    assertThat(byObject.column("ml").within(1.5).countSelfJoin(rows)).isEqualTo(expected.size());
  }

  @Test
  void arraysOfStringsAreSetsAndWholeNumbersAreBits() {
    Dataset<Row> rows =
        rows(
            4,
            "array(array('new york', 'x'), array('x', 'new york', 'x'), array('new', 'york', 'x'),"
                + " array())[id] as tags",
            "array(0L, 1L, -1L, -2L)[id] as hash");
    Dataset<Row> alike =
        new SparkJoin().column("tags").metric("jaccard").similarAtLeast(0.25).selfJoin(rows);
    assertThat(shown(alike.select("left_id", "right_id", "similarity")))
        .containsExactlyInAnyOrder("0 1 1.0", "0 2 0.25", "1 2 0.25");
    Pairs.assertAre(
        new SparkJoin().column("hash").asBits().within(1).selfJoin(rows),
        List.of("0 1 1.0", "2 3 1.0"));
  }

  @Test
  void aMatrixMayLieInSeveralPartitions() {
    Dataset<Row> matrix = rows(5, "transform(sequence(0, 4), other -> abs(other - id)) as row");
    Pairs.assertAre(
        new SparkJoin().column("row").metric("precomputed").within(1).selfJoin(matrix),
        List.of("0 1 1.0", "1 2 1.0", "2 3 1.0", "3 4 1.0"));
  }

  @Test
  void aLambdaThatIsNotThreadSafeIsNeverCalledTwiceAtOnce() {
    Metric<String> captured = Metrics.indel();
    Metric<String> own =
        SparkMetric.of((a, b) -> {
          assertThat(CALLERS.incrementAndGet()).isOne();
          double distance = captured.distance(a, b);
          CALLERS.decrementAndGet();
          return distance;
        });
    SparkJoin join = new SparkJoin().column("word").metric(own, DataType.TEXT).within(2);
    Pairs.assertAre(
        join.strategy(Strategy.GRID).partitions(6).selfJoin(words()),
        Pairs.within(WORDS, captured, 2));
  }

  @Test
  void emptyFieldsAddTheirDistanceAndDatesAreDaysApart() {
    Dataset<Row> people =
        rows(
            3,
            "if(id = 0, null, 'Ann') as name",
            "if(id = 1, null, date'2020-01-01' + int(id)) as born");
    Dataset<Row> pairs =
        new SparkJoin()
            .field("name=tfidf")
            .field("born=days")
            .ifMissing(0.25, 5)
            .nearest(2)
            .selfJoin(people);
    assertThat(pairs.select("distance").collectAsList())
        .extracting(row -> row.getDouble(0))
        .containsExactlyInAnyOrder(2.25, 5.0, 2.25, 5.0);
    assertThat(pairs.select("distance_born").collectAsList())
        .extracting(row -> row.get(0))
        .containsExactlyInAnyOrder(2.0, null, 2.0, null);
  }

  /** Cannot be serialised. */
  private record Stay(long days, Set<String> rooms) {}

  @Test
  void ownObjectsComeFromColumnsOfAnyType() {
    Metric<Long> apart = Metric.nonMetric(SparkMetric.of((a, b) -> Math.pow((double) (a - b), 2)));
    Metric<Stay> metric =
        Metrics.sum(
            List.of(
                new Part<>(1, (Function<Stay, Long> & Serializable) Stay::days, apart),
                new Part<>(
                    2,
                    (Function<Stay, Set<String>> & Serializable) Stay::rooms,
                    Metrics.<String>jaccardOfSets())));
    Dataset<Row> rows =
        rows(
            40,
            "if(id = 39, null, named_struct('days', id % 9, 'rooms', map(string(id % 2), 1))) as stay");
    SparkJoin join =
        new SparkJoin()
            .column("stay")
            .metricOfRows(
                metric,
                row -> {
                  Row stay = row.getAs("stay");
                  return new Stay(
                      stay.getLong(0), Set.copyOf(stay.<String, Integer>getJavaMap(1).keySet()));
                });
    List<Stay> stays = Pairs.range(39).map(id -> new Stay(id % 9, Set.of("" + id % 2))).toList();
    Pairs.assertAre(join.within(3).selfJoin(rows), Pairs.within(stays, metric, 3));

    SparkJoin bySize =
        new SparkJoin()
            .column("blob")
            .metricOfRows(apart, row -> (long) row.<byte[]>getAs(0).length);
    assertThat(bySize.within(1).countSelfJoin(rows(5, "binary(repeat(' ', id + 1)) as blob")))
        .isEqualTo(4);
  }

  @Test
  void anInputThatChangesIsReadOnce() {
    UDF1<Long, Integer> ticket = _ -> TICKETS.getAndIncrement();
    Dataset<Row> rows =
        rows(30).withColumn("ticket", udf(ticket, DataTypes.IntegerType).apply(col("id")));
    List<Row> pairs =
        new SparkJoin()
            .column("ticket")
            .metric("manhattan")
            .within(1)
            .selfJoin(rows)
            .collectAsList();
    assertThat(TICKETS).hasValue(30);
    assertThat(pairs).hasSize(29).allMatch(pair -> Math.abs(pair.getInt(1) - pair.getInt(3)) == 1);
  }

  @Test
  void aBadRowIsNamedByItsPlaceInTheWholeFrame() {
    Dataset<Row> rows =
        rows(
            900,
            "array(1.0d, if(id in (700, 800), double('NaN'), 2.0d)) as nan",
            "array(1, if(id = 650, null, 2)) as gap",
            "if(id >= 600, array(1, 2, 3), array(1, 2)) as ragged",
            "if(id = 301, 'xy', 'ab') as hex");
    assertRefused(new SparkJoin().column("nan"), rows, "the rows, row 700: ", "NaN");
    assertRefused(new SparkJoin().column("gap"), rows, "the rows, row 650: ", "NaN");
    assertRefused(
        new SparkJoin().column("ragged"), rows, "row 600: ", "3 numbers where others have 2");
    assertRefused(new SparkJoin().column("hex").asBits(), rows, "row 301: ", "not hex digits");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    assertRefused(new SparkJoin().column("wrod"), words(), "did you mean", "word");
    assertRefused(new SparkJoin().column("word").similarAtLeast(0.5), words(), "not both");
    Metric<String> local = (a, b) -> 0;
    assertRefused(
        new SparkJoin().column("word").metric(local, DataType.TEXT), words(), "SparkMetric.of");
  }

  private static void assertRefused(SparkJoin join, Dataset<Row> rows, String... fragments) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> join.within(1).selfJoin(rows))
        .withMessageContainingAll(fragments);
  }
}
