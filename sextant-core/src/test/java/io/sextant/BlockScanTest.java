package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.internal.storage.CompactList;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The blocks of narrow codes, where the duel's small samples do not take them: several groups of
 * queries, shortlists that fill up, and guessed cut-offs that fall short.
 */
class BlockScanTest {
  private final Random random = new Random(0);

  private static List<double[]> points(int count, int dimensions, IntToDoubleFunction numbers) {
    return Stream.generate(() -> IntStream.range(0, dimensions).mapToDouble(numbers).toArray())
        .limit(count)
        .toList();
  }

  /** So few expected queries do not pay for a cascade. */
  private static Index<double[]> blocks(List<double[]> items) {
    Index<double[]> index = Index.builder(Metrics.euclidean()).expectedQueries(100).build(items);
    assertThat(index.statistics().plan()).isEqualTo(Plan.PROJECTION);
    return index;
  }

  private static void compare(List<double[]> items, List<double[]> queries, Search... searches) {
    Index<double[]> blocks = blocks(items);
    Index<double[]> scan = Index.builder(Metrics.euclidean()).plan(Plan.SCAN).build(items);
    for (Search search : searches) {
      List<List<Long>> expected =
          scan.searchAll(queries, search).stream().map(h -> ids(h)).toList();
      assertThat(blocks.searchAll(queries, search).stream().map(h -> ids(h))).isEqualTo(expected);
      assertThat(ids(blocks.search(queries.getLast(), search))).isEqualTo(expected.getLast());
      assertThat(ids(blocks.byDistance(queries.getLast(), search).toList()))
          .isEqualTo(expected.getLast());
    }
  }

  private static List<Long> ids(List<Hit<double[]>> hits) {
    return hits.stream().map(Hit::id).toList();
  }

  @Test
  void fullShortlistsGoOn() {
    compare(
        points(30_000, 6, _ -> random.nextGaussian()),
        points(7, 6, _ -> random.nextGaussian() * random.nextInt(3)),
        Search.within(3),
        Search.within(4),
        Search.nearest(9000));
  }

  @Test
  void codesThatTellNothingStillGiveTheNearest() {
    List<double[]> items = new ArrayList<>(points(10_000, 4, _ -> 1e6 + random.nextGaussian()));
    items.addAll(points(10_000, 4, _ -> random.nextGaussian()));
    compare(items, points(6, 4, _ -> random.nextGaussian()), Search.nearest(3));
  }

  @Test
  void rowsTurnedAwayByIdLeadToFurtherPasses() {
    compare(
        points(1500, 20, _ -> random.nextGaussian()),
        points(131, 20, _ -> random.nextGaussian()),
        Search.nearest(3).where(id -> id % 2 == 0),
        Search.nearest(3).where(id -> id % 400 == 0),
        Search.nearest(3).andWithin(4).where(id -> id % 9 == 0));
  }

  /** Equal sizes on every axis round the same way, so members meet the limit of a short. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 25, 127, 128, 129, 258, 700})
  void theLongestCodesDoNotOverflow(int dimensions) {
    List<double[]> items = new ArrayList<>();
    for (double[] point :
        points(150, dimensions, _ -> (random.nextInt(2) - 0.5) * random.nextDouble(1, 1.01))) {
      items.add(point);
      items.add(IntStream.range(0, dimensions).mapToDouble(i -> -point[i]).toArray());
    }
    compare(items, items.subList(0, 9), Search.nearest(2), Search.within(0));
  }

  @Test
  void fewRowsOfShapelessDataAreRefined() {
    Index<double[]> index = blocks(points(4000, 150, _ -> random.nextGaussian()));
    index.searchAll(points(20, 150, _ -> random.nextGaussian()), Search.nearest(5));
    assertThat(index.statistics().searchDistanceCalls()).isLessThan(20 * 80);
  }

  @Test
  void aBadQueryInABatchIsNamed() {
    List<double[]> queries = new ArrayList<>(points(9, 5, _ -> random.nextGaussian()));
    queries.set(6, new double[4]);
    Index<double[]> index = blocks(points(500, 5, _ -> random.nextGaussian()));
    assertThatThrownBy(() -> index.searchAll(queries, Search.nearest(1)))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContaining("query 6");
  }

  /** A filter knows a prepared query by its identity, and would prepare a second copy alone. */
  @Test
  void aBatchMakesEachPackedQueryOnce() {
    Random seeded = new Random(0);
    List<double[]> points = Stream.generate(() -> seeded.doubles(40).toArray()).limit(500).toList();
    AtomicInteger made = new AtomicInteger();
    List<double[]> queries =
        new CompactList<>() {
          @Override
          public double[] get(int position) {
            made.incrementAndGet();
            return points.get(position).clone();
          }

          @Override
          public int size() {
            return points.size();
          }
        };
    Index<double[]> index = Index.of(points, Metrics.euclidean());
    assertThat(index.countAll(queries, Search.within(0))).containsOnly(1);
    assertThat(index.statistics().plan()).isEqualTo(Plan.PROJECTION);
    assertThat(made).hasValue(points.size());
  }
}
