package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.join.Joins;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The scan over leading coordinates, where {@code auto} chooses it: weak axes and large batches.
 */
class LeadingScanTest {
  private static final int ROWS = 12_000;
  private static final int DIMENSIONS = 256;
  private static final Metric<double[]> METRIC = Metrics.cosine(VectorType.DOUBLES);
  private static final Random RANDOM = new Random(0);
  private static final List<double[]> TOPICS = points(900, () -> new double[DIMENSIONS], 1);
  private static final List<double[]> ITEMS = nearTopics(ROWS);
  private static final List<double[]> QUERIES = nearTopics(70);
  private static final Index<double[]> SCAN = Index.builder(METRIC).plan(Plan.SCAN).build(ITEMS);

  /** A leading filter takes more bytes a row than this, and the plain blocks take fewer. */
  private static final int MANY_BYTES = DIMENSIONS + 32;

  private static List<double[]> nearTopics(int count) {
    return points(count, () -> TOPICS.get(RANDOM.nextInt(TOPICS.size())), 0.3);
  }

  private static List<double[]> points(int count, Supplier<double[]> centres, double spread) {
    return Stream.generate(centres)
        .map(centre ->
            IntStream.range(0, DIMENSIONS)
                .mapToDouble(i -> centre[i] + spread * RANDOM.nextGaussian() / Math.sqrt(20 + i))
                .toArray())
        .limit(count)
        .toList();
  }

  private static long filterBytesPerRow(Index<double[]> index) {
    return (index.statistics().bytes() - SCAN.statistics().bytes()) / ROWS;
  }

  private static void compare(Index<double[]> index, Search... searches) {
    compare(SCAN, index, searches);
  }

  private static void compare(Index<double[]> scan, Index<double[]> index, Search... searches) {
    for (Search search : searches) {
      List<String> expected = scan.searchAll(QUERIES, search).stream().map(h -> text(h)).toList();
      assertThat(index.searchAll(QUERIES, search).stream().map(h -> text(h))).isEqualTo(expected);
      assertThat(text(index.byDistance(QUERIES.getLast(), search).toList()))
          .isEqualTo(expected.getLast());
    }
  }

  private static String text(List<Hit<double[]>> hits) {
    return hits.stream().map(hit -> hit.id() + ":" + hit.distance()).toList().toString();
  }

  @Test
  void anExpectedBatchGetsIt() {
    Search near = Search.within(0.1);
    Index<double[]> index =
        Index.builder(METRIC).expectedQueries(ROWS).expectedSearch(near).build(ITEMS);
    assertThat(filterBytesPerRow(index)).isGreaterThan(MANY_BYTES);
    compare(index, near, Search.nearest(20));
  }

  /** The longest rows come first in the filter, so a self-join cannot skip by position. */
  @Test
  @Tag("full")
  void anInnerProductGetsItOverDirections(@TempDir Path folder) throws IOException {
    Metric<double[]> product = Metrics.innerProduct(VectorType.DOUBLES);
    List<double[]> items =
        IntStream.range(0, ROWS)
            .mapToObj(row -> {
              double length = row == 5 ? 1e4 : 0.5 + row * 37 % 100 / 100.0;
              return Arrays.stream(ITEMS.get(row)).map(x -> x * length).toArray();
            })
            .toList();
    Search near = Search.similarAtLeast(3);
    IndexBuilder<double[]> builder = Index.builder(product).expectedQueries(ROWS);
    Index<double[]> index = builder.expectedSearch(near).build(items);
    Index<double[]> scan = Index.builder(product).plan(Plan.SCAN).build(items);
    assertThat(filterBytesPerRow(index)).isGreaterThan(MANY_BYTES + 32);
    compare(scan, index, near, Search.similarAtLeast(-0.1), Search.nearest(5));

    long selfMatches = items.stream().filter(row -> product.distance(row, row) <= -3).count();
    assertThat(Joins.self(items, product, near).count())
        .isPositive()
        .isEqualTo((Arrays.stream(index.countAll(items, near)).sum() - selfMatches) / 2);

    index.save(folder);
    try (Index<double[]> opened = Index.builder(product).open(folder)) {
      compare(scan, opened, near, Search.nearest(5));
    }
  }

  @Test
  @Tag("full")
  void itServesEverySearchAndIsSavedWithout(@TempDir Path folder) throws IOException {
    Search near = Search.within(0.1);
    Index<double[]> index =
        Index.builder(METRIC).expectedQueries(ROWS).expectedSearch(near).build(ITEMS);
    assertThat(filterBytesPerRow(index)).isGreaterThan(MANY_BYTES);
    compare(
        index,
        near,
        Search.within(1),
        Search.nearest(5),
        Search.nearest(5000),
        Search.nearest(3).where(id -> id % 400 == 0));

    index.save(folder);
    try (Index<double[]> opened = Index.builder(METRIC).open(folder)) {
      assertThat(filterBytesPerRow(opened)).isLessThan(MANY_BYTES);
      compare(opened, near, Search.nearest(5));
    }
    assertThat(index.nearest(QUERIES.getFirst(), 1)).isNotEmpty();
    long id = index.add(QUERIES.getFirst());
    assertThat(index.searchAll(QUERIES, Search.nearest(1)).getFirst().getFirst().id())
        .isEqualTo(id);
    index.remove(id);
    compare(index, Search.nearest(2));
  }

  @Test
  @Tag("full")
  void batchesBuildItOnceTheyWouldHaveSavedItsCost() {
    Index<double[]> index = Index.of(ITEMS, METRIC);
    long before = filterBytesPerRow(index);
    compare(index, Search.within(0.1));
    assertThat(filterBytesPerRow(index)).isEqualTo(before);

    long[] counts = index.countAll(ITEMS, Search.within(0.1));
    assertThat(filterBytesPerRow(index)).isGreaterThan(before + MANY_BYTES);
    compare(index, Search.within(0.1), Search.nearest(2).andWithin(0.08), Search.nearest(4));

    long pairs = Joins.self(ITEMS, METRIC, Search.within(0.1)).count();
    assertThat(pairs).isPositive().isEqualTo((Arrays.stream(counts).sum() - ROWS) / 2);
  }

  @Test
  @Tag("full")
  void aMemoryBudgetKeepsBatchesOnTheMainFilter() {
    Index<double[]> index = Index.builder(METRIC).memoryBudget(400L * ROWS).build(ITEMS);
    index.countAll(ITEMS, Search.within(0.1));
    assertThat(filterBytesPerRow(index)).isLessThan(400);
  }
}
