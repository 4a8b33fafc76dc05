package io.sextant.duel;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.duel.Shape.Sample;
import io.sextant.metric.DistanceRow;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Sets every plan against a plain loop over the naive distance, on one sample of data.
 *
 * <p>{@code -Dsextant.seed=N} moves the first seed, and {@code -Dsextant.rounds=N} tries more
 * seeds. A test's name ends with its seed. Each index gets a random {@link History}, unless {@code
 * -Dsextant.history} names one.
 */
public final class Duel<T> {
  private static final long FIRST_SEED = Long.getLong("sextant.seed", 0);
  private static final int ROUNDS = Integer.getInteger("sextant.rounds", 1);
  private static final String HISTORY = System.getProperty("sextant.history");

  /** This many queries are asked one at a time; batches hold them all. */
  private static final int LONE_QUERIES = TestScale.of(2, 5);

  /**
   * A quick test skips shapes with fewer distinct items, on which the filters have little to do.
   */
  private static final int FEWEST_QUICK_ITEMS = 50;

  private final Space<T> space;

  /** Receives the plan of each search that gave the right answer. */
  private final Consumer<Plan> checked;

  private final Random random;
  private final Sample<T> sample;
  private final List<List<Hit<T>>> rankings;

  private Duel(Space<T> space, Shape<T> shape, long seed, Consumer<Plan> checked) {
    this.space = space;
    this.checked = checked;
    this.random = new Random(Objects.hash(space.name(), shape.name(), seed));
    this.sample = shape.generator().apply(random);
    this.rankings = sample.queries().stream().map(this::rank).toList();
  }

  /** Returns a test for each seed and each shape of {@code space} whose name is {@code wanted}. */
  public static <T> Stream<DynamicTest> tests(
      Space<T> space, Predicate<String> wanted, Consumer<Plan> checked) {
    return space.shapes().stream()
        .filter(shape -> wanted.test(shape.name()))
        .flatMap(shape -> tests(space, shape, checked));
  }

  /**
   * Returns a test for each seed on one shape of {@code space}, cut to {@code items} items. The
   * shape depends on the space's name and the first seed, so the spaces share the shapes out.
   */
  public static <T> Stream<DynamicTest> quickTests(
      Space<T> space, int items, Consumer<Plan> checked) {
    List<Shape<T>> shapes = new ArrayList<>(space.shapes());
    Collections.shuffle(shapes, new Random(Objects.hash(space.name(), FIRST_SEED)));
    Shape<T> shape =
        shapes.stream()
            .filter(s ->
                Set.copyOf(s.generator().apply(new Random(0)).items()).size() >= FEWEST_QUICK_ITEMS)
            .findFirst()
            .orElseThrow();
    return tests(space, shape.limit(items), checked);
  }

  private static <T> Stream<DynamicTest> tests(
      Space<T> space, Shape<T> shape, Consumer<Plan> checked) {
    return LongStream.range(FIRST_SEED, FIRST_SEED + ROUNDS)
        .mapToObj(seed -> {
          String label = shape.name() + ", seed " + seed;
          return DynamicTest.dynamicTest(
              space + ", " + label, () -> new Duel<>(space, shape, seed, checked).run(label));
        });
  }

  private List<Hit<T>> rank(T query) {
    List<Hit<T>> ranking = new ArrayList<>();
    for (T item : sample.items()) {
      ranking.add(new Hit<>(ranking.size(), item, space.naive().applyAsDouble(query, item)));
    }
    ranking.sort(Comparator.<Hit<T>>comparingDouble(Hit::distance).thenComparingLong(Hit::id));
    return ranking;
  }

  private void run(String label) {
    checkTheMetricAlone();
    for (Plan plan : space.plans()) {
      IndexBuilder<T> builder = builder().plan(plan);
      if (plan == Plan.AUTO && random.nextBoolean()) {
        builder.expectedQueries(Shape.pick(random, List.of(0, 3, 1000)));
      }
      if (plan == Plan.KEYS && !TestScale.FULL) {
        // A reopened index builds no key table for a few queries, so a lone duel would miss them.
        space.inspect(label + ", plan " + plan, builder, sample.items(), this::checkIndex);
      } else {
        inspect(label + ", plan " + plan, builder);
      }
    }
    if (space.supports(Plan.PIVOTS)) {
      int pivots = Shape.pick(random, List.of(1, 2, 7, 33));
      inspect(
          "%s, %d pivots, equal items merged".formatted(label, pivots),
          builder().pivots(pivots).mergeEqual());
      checkAnotherTree(label);
      // The embedding is the test's own and slow, so it takes the smaller samples.
      if (sample.items().size() <= 600) {
        List<T> landmarks = sample.items().stream().limit(4).toList();
        inspect(
            label + ", through an embedding",
            Index.builder(new Landmarks<>(space.metric(), landmarks, 1)).using(someThreads()));
      }
    }
  }

  private void checkAnotherTree(String label) {
    int pivots = Shape.pick(random, List.of(1, 2, 3, 9));
    int fanout = Shape.pick(random, List.of(2, 3, 50));
    int leafSize = Shape.pick(random, List.of(1, 8, 300));
    Partition partition = Shape.pick(random, List.of(Partition.values()));
    // The statistical selectors are too slow to run on every large sample.
    PivotSelector selector =
        Shape.pick(random, PivotSelectors.all().subList(0, sample.items().size() > 400 ? 3 : 6));
    inspect(
        "%s, tree of %d %s pivots, fan-out %d, leaves of %d, %s"
            .formatted(label, pivots, selector, fanout, leafSize, partition),
        builder()
            .pivots(pivots)
            .pivotSelector(selector)
            .fanout(fanout)
            .leafSize(leafSize)
            .partition(partition));
  }

  private void inspect(String settings, IndexBuilder<T> builder) {
    History history = HISTORY == null ? History.pick(random) : History.valueOf(HISTORY);
    space.inspect(settings, history, builder, sample.items(), this::checkIndex);
  }

  private IndexBuilder<T> builder() {
    return Index.builder(space.metric()).seed(random.nextLong()).using(someThreads());
  }

  private Execution someThreads() {
    return Execution.defaults().withThreads(Shape.pick(random, List.of(1, 2, 5)));
  }

  private void checkTheMetricAlone() {
    for (int q = 0; q < rankings.size() && !sample.items().isEmpty(); q++) {
      T query = sample.queries().get(q);
      for (Hit<T> hit : List.of(rankings.get(q).getFirst(), Shape.pick(random, rankings.get(q)))) {
        double distance = hit.distance();
        assertThat(space.metric().distance(query, hit.item())).isEqualTo(distance);
        assertThat(space.metric().distance(query, hit.item(), distance)).isEqualTo(distance);
        if (distance / 2 < distance) {
          assertThat(space.metric().distance(query, hit.item(), distance / 2))
              .isGreaterThan(distance / 2)
              .isLessThanOrEqualTo(distance);
        }
      }
    }
  }

  private void checkIndex(Index<T> index) {
    assertThat(index.size()).isEqualTo(sample.items().size());
    for (int q = 0; q < LONE_QUERIES; q++) {
      for (Question question : Question.about(rankings.get(q), random)) {
        // The first query gets every kind of question; to save time, the others get some.
        if (q == 0 || random.nextInt(4) == 0) {
          checkLoneQuery(index, q, question);
        }
      }
    }
    compare("byDistance", 0, rankings.get(0), index.byDistance(sample.queries().get(0)).toList());

    List<Question> questions = Question.about(Shape.pick(random, rankings), random);
    checkBatch(index, rankings.size(), Shape.pick(random, questions.subList(0, 5)));
    checkBatch(index, rankings.size(), Shape.pick(random, questions.subList(5, 10)));
    checkBatch(index, random.nextInt(rankings.size()), Shape.pick(random, questions));
  }

  private void checkLoneQuery(Index<T> index, int q, Question question) {
    T query = sample.queries().get(q);
    Search search = question.toSearch();
    List<Hit<T>> expected = question.answer(rankings.get(q));
    compare("search " + question, q, expected, index.search(query, search));
    checked.accept(index.statistics().plan());
    compare("byDistance " + question, q, expected, index.byDistance(query, search).toList());
    assertThat(index.count(query, search))
        .as("count %s, query %d", question, q)
        .isEqualTo(expected.size());
  }

  private void checkBatch(Index<T> index, int size, Question question) {
    List<T> queries = sample.queries().subList(0, size);
    Search search = question.toSearch().using(someThreads());
    List<List<Hit<T>>> found = index.searchAll(queries, search);
    long[] counts = index.countAll(queries, search);
    assertThat(found).hasSize(size);
    assertThat(counts).hasSize(size);
    for (int q = 0; q < size; q++) {
      List<Hit<T>> expected = question.answer(rankings.get(q));
      compare("searchAll " + question, q, expected, found.get(q));
      assertThat(counts[q]).as("countAll %s, query %d", question, q).isEqualTo(expected.size());
    }
  }

  /** Reports the first difference alone, since the lists can hold thousands of hits. */
  private void compare(String call, int q, List<Hit<T>> expected, List<Hit<T>> found) {
    for (int rank = 0; rank < Math.max(expected.size(), found.size()); rank++) {
      if (rank >= Math.min(expected.size(), found.size())
          || !same(expected.get(rank), found.get(rank))) {
        throw new AssertionError(
            "%s, query %d %s: at rank %d expected %s but found %s"
                .formatted(
                    call,
                    q,
                    show(sample.queries().get(q)),
                    rank,
                    show(expected, rank),
                    show(found, rank)));
      }
    }
  }

  static boolean same(Hit<?> a, Hit<?> b) {
    return a.id() == b.id()
        && Double.compare(a.distance(), b.distance()) == 0
        && Objects.deepEquals(contentOf(a.item()), contentOf(b.item()));
  }

  /** A reopened index returns copies, which for these types are not equal to their originals. */
  private static Object contentOf(Object item) {
    return switch (item) {
      case DistanceRow row -> new Object[] {row.position(), row.distances()};
      case List<?> fields -> fields.toArray();
      default -> item;
    };
  }

  private static String show(List<? extends Hit<?>> hits, int rank) {
    if (rank >= hits.size()) {
      return "no more hits";
    }
    Hit<?> hit = hits.get(rank);
    return "id %d %s at %s".formatted(hit.id(), show(hit.item()), hit.distance());
  }

  private static String show(Object object) {
    return "%.100s".formatted(Arrays.deepToString(new Object[] {object}));
  }
}
