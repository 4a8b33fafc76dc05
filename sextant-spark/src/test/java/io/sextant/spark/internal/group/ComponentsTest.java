package io.sextant.spark.internal.group;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sextant.metric.Metrics;
import io.sextant.spark.LocalSpark;
import io.sextant.spark.Measures;
import io.sextant.spark.internal.group.Graph.Component;
import io.sextant.spark.internal.group.Graph.Shape;
import io.sextant.spark.internal.group.RowRanges.Stretch;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

class ComponentsTest {
  private static final PortableMetric<String> EDITS = Measures.of(Metrics.levenshtein());

  private final JavaSparkContext spark = LocalSpark.context();

  @Test
  void givesEachRowItsClusterOverSeveralRounds() {
    for (Shape shape : List.of(Shape.SHUFFLED_CHAIN, Shape.SPARSE)) {
      Graph graph = Graph.of(shape, 400, new Random(3));
      JavaRDD<Link> edges = spark.parallelize(graph.edges(), 4);
      assertEquals(
          expected(graph),
          Components.of(items(graph.rows()), edges, EDITS, 90 * RowRanges.BYTES_PER_ROW).collect(),
          shape.name());
    }
  }

  @Test
  void readsTheEdgesOnceAndCachesNothingWhateverTheOrderOfTheItems() {
    Graph graph = Graph.of(Shape.SPARSE, 200, new Random(4));
    List<Long> rows = new ArrayList<>(graph.rows());
    Collections.shuffle(rows, new Random(5));
    LongAccumulator reads = spark.sc().longAccumulator();
    JavaRDD<Link> edges =
        spark
            .parallelize(graph.edges(), 2)
            .map(edge -> {
              reads.add(1);
              return edge;
            });
    Set<Integer> cached = spark.getPersistentRDDs().keySet();
    assertEquals(expected(graph), Components.of(items(rows), edges, EDITS, 1 << 13).collect());
    assertEquals(graph.edges().size(), reads.sum());
    assertEquals(
        List.of(),
        spark.getPersistentRDDs().keySet().stream().filter(id -> !cached.contains(id)).toList());
  }

  @Test
  void keepsSlicesSmallWhenPartitionsHoldFilesInTurn() {
    List<Long> rows = new ArrayList<>();
    List<Stretch> stretches = new ArrayList<>();
    long mostBytes = 100 * RowRanges.BYTES_PER_ROW;
    for (int partition = 0; partition < 20; partition++) {
      List<Item> items = new ArrayList<>();
      for (long file = partition; file < 200; file += 20) {
        for (int row = 0; row < (file == 7 ? 1000 : 9); row++) {
          rows.add((file << 40) + row);
          items.add(new Item(rows.getLast(), new byte[0]));
        }
      }
      RowRanges.stretches(items.iterator(), mostBytes).forEachRemaining(stretches::add);
    }
    RowRanges ranges = RowRanges.of(stretches, mostBytes, 2);
    Map<Integer, Long> sizes = rows.stream().collect(groupingBy(ranges::of, counting()));
    assertEquals(100, Collections.max(sizes.values()));
    assertTrue(ranges.count() < 2 * rows.size() / 100, ranges.count() + " ranges");
  }

  @Test
  void takesNoRows() {
    assertEquals(List.of(), Components.of(spark.emptyRDD(), spark.emptyRDD(), EDITS).collect());
  }

  private JavaRDD<Item> items(List<Long> rows) {
    return spark.parallelize(
        rows.stream().map(row -> new Item(row, EDITS.encode("a".repeat(length(row))))).toList(), 2);
  }

  private static int length(long row) {
    return (int) (row % 11);
  }

  private static List<Member> expected(Graph graph) {
    Map<Long, Component> components = graph.components();
    List<Long> leasts = components.values().stream().map(Component::least).distinct().toList();
    List<Member> members = new ArrayList<>();
    components.forEach((row, own) -> {
      int distance = Math.abs(length(row) - length(own.least()));
      members.add(new Member(row, leasts.indexOf(own.least()), own.least(), distance, own.size()));
    });
    return members;
  }
}
