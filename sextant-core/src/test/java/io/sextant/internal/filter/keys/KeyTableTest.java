package io.sextant.internal.filter.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.Shape;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.ScoringCandidates;
import io.sextant.internal.filter.StrandCandidates;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.Numbers;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every scheme of keys against a plain loop. A plan would pick only a few of them on small data.
 */
class KeyTableTest {
  private static final Workers WORKERS = new Workers(Execution.defaults());
  private static final List<Double> RADII = List.of(0.0, 1.0, 2.5, 3.0, 6.0);

  static Stream<Space<?>> spacesWithKeys() {
    return Spaces.all().stream().filter(KeyTableTest::hasKeys);
  }

  private static <T> boolean hasKeys(Space<T> space) {
    return BuiltIn.storeFor(space.metric(), space.someItems(2), WORKERS).keys().isPresent();
  }

  @ParameterizedTest
  @MethodSource("spacesWithKeys")
  <T> void everySchemeFindsWhatAPlainLoopFinds(Space<T> space) {
    Random random = new Random(1);
    for (Shape<T> shape : space.shapes()) {
      Shape.Sample<T> sample = shape.generator().apply(random);
      boolean large = shape.name().equals(Shape.LARGE);
      if (!sample.items().isEmpty() && (TestScale.FULL || large)) {
        // Every radius on every shape would take too long.
        duel(
            space,
            TestScale.FULL
                ? sample
                : new Shape.Sample<>(sample.items().subList(0, 300), sample.queries()),
            shape.name(),
            large ? RADII : List.of(RADII.get(random.nextInt(RADII.size()))));
      }
    }
  }

  private static <T> void duel(
      Space<T> space, Shape.Sample<T> sample, String shape, List<Double> radii) {
    Store<T> store = BuiltIn.storeFor(space.metric(), sample.items(), WORKERS);
    List<List<RowMatch>> truths =
        sample.queries().stream().map(query -> ranked(space, sample.items(), query)).toList();
    for (double radius : radii) {
      for (Keys.Scheme<T> scheme : store.keys().map(k -> k.schemes(radius)).orElse(List.of())) {
        Buckets buckets =
            Buckets.forEntries((long) store.size() * scheme.keysPerRow(), scheme.keyBits());
        RowSearcher<T> searcher =
            searcher(store, new KeyTableBuilder<>(scheme, store.size(), buckets).build(0, WORKERS));
        for (int q = 0; q < truths.size(); q++) {
          T query = sample.queries().get(q);
          // The table's own radius, any below it, and now and then one beyond.
          for (double cutoff : new double[] {radius, q % (radius + 2)}) {
            assertThat(searcher.search(query, SearchGoal.EVERYTHING.withRadius(cutoff)))
                .as("%s, %d keys for %s, within %s", shape, scheme.keysPerRow(), radius, cutoff)
                .isEqualTo(truths.get(q).stream().takeWhile(m -> m.distance() <= cutoff).toList());
          }
          if (q % 9 == 0) {
            assertThat(searcher.search(query, SearchGoal.EVERYTHING.withK(3)))
                .as("%s, %d keys for %s, nearest", shape, scheme.keysPerRow(), radius)
                .isEqualTo(truths.get(q).stream().limit(3).toList());
          }
        }
      }
    }
  }

  private static <T> List<RowMatch> ranked(Space<T> space, List<T> items, T query) {
    return IntStream.range(0, items.size())
        .mapToObj(row -> new RowMatch(row, row, space.naive().applyAsDouble(query, items.get(row))))
        .sorted()
        .toList();
  }

  private static <T> RowSearcher<T> searcher(Store<T> store, Filter<T> filter) {
    RowIds ids = new RowIds(Numbers.of(IntStream.range(0, store.size()).toArray()), null);
    Candidates<T> candidates = StrandCandidates.whereNeeded(filter, store);
    return new RowSearcher<>(ScoringCandidates.scorerOf(candidates, store), candidates, ids);
  }

  @Test
  void aTableRefinesFewRowsAndKeepsToItsBudget() {
    Store<String> store = names("", 40_000);
    assertThat(KeyPlan.of(store, 2, 100_000)).isEmpty();
    assertThat(KeyPlan.of(store, 50, Long.MAX_VALUE)).isEmpty();
    KeyPlan<String> plan = KeyPlan.of(store, 2, 2_000_000).orElseThrow();
    Filter<String> table = plan.build(WORKERS);
    assertThat(table.bytes()).isLessThanOrEqualTo(plan.bytes());
    assertThat(plan.bytes()).isLessThanOrEqualTo(2_000_000);

    RowSearcher<String> searcher = searcher(store, table);
    for (int row = 0; row < store.size(); row += 100) {
      assertThat(searcher.search(store.get(row), SearchGoal.EVERYTHING.withRadius(2)))
          .contains(new RowMatch(row, row, 0));
    }
    assertThat(searcher.takeCalls()).isLessThan(400 * 5);
  }

  private static final String SITE = "https://www.example.com/catalogue/items/view?item";

  /** Ways to wrap an id, given a random number below 100. */
  static Stream<Named<BiFunction<String, Integer, String>>> wrappings() {
    return Stream.of(
        Named.of("a prefix", (id, _) -> SITE + id),
        Named.of("a suffix", (id, _) -> id + SITE),
        Named.of("both ends", (id, _) -> SITE + id + "&lang=en&view=full"),
        Named.of("a middle", (id, _) -> id.substring(0, 4) + SITE + id.substring(4)),
        Named.of("most rows", (id, n) -> (n < 85 ? SITE : letters(id.hashCode(), 49)) + id),
        Named.of("ten prefixes", (id, n) -> "https://" + letters(n % 10, 41) + id),
        Named.of("prefixes of four lengths", (id, n) -> letters(n % 4, 40 + n % 4) + id));
  }

  private static String letters(int seed, int count) {
    return new String(new SplittableRandom(seed).ints(count, 'a', 'z').toArray(), 0, count);
  }

  private static List<String> wrapped(BiFunction<String, Integer, String> wrapping, int count) {
    Random random = new Random(1);
    return Stream.generate(() ->
            wrapping.apply("%08d".formatted(random.nextInt(100_000_000)), random.nextInt(100)))
        .limit(count)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("wrappings")
  void whatTextsShareDoesNotCrowdTheBuckets(BiFunction<String, Integer, String> wrapping) {
    Store<String> store =
        BuiltIn.storeFor(Metrics.levenshtein(), wrapped(wrapping, 20_000), WORKERS);
    // Even parts would meet thousands of entries, whatever their number.
    assertThat(store.keys().orElseThrow().schemes(1).subList(0, 3))
        .map(scheme -> ProbeCounts.run(scheme, store, 1).sifted())
        .anyMatch(sifted -> sifted < 20);
  }

  @ParameterizedTest
  @MethodSource("wrappings")
  void unevenPartsFindWhatAPlainLoopFinds(BiFunction<String, Integer, String> wrapping) {
    List<String> items = new ArrayList<>(wrapped(wrapping, 1500));
    Random random = new Random(2);
    List<String> queries = new ArrayList<>(List.of("", "12345678", SITE));
    for (int i = 0; i < 40; i++) {
      StringBuilder text = new StringBuilder(items.get(i));
      for (int edit = 0; edit <= i % 2; edit++) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), random.nextBoolean() ? "" : "7");
      }
      queries.add(text.toString());
      queries.add(items.get(i));
      items.add(text.toString());
    }
    for (Metric<String> metric : List.of(Metrics.levenshtein(), Metrics.damerau())) {
      Space<String> space = new Space<>("wrapped", metric, metric::distance, Set.of(), List.of());
      duel(space, new Shape.Sample<>(items, queries), "wrapped ids", List.of(1.0, 2.0));
    }
  }

  @Test
  void aShortSharedPrefixIsMetWithLongerKeys() {
    KeyPlan<String> plain = KeyPlan.of(names("", 40_000), 1, Long.MAX_VALUE).orElseThrow();
    KeyPlan<String> prefixed =
        KeyPlan.of(names("society", 40_000), 1, Long.MAX_VALUE).orElseThrow();
    assertThat(prefixed.queryNanos()).isLessThan(3 * plain.queryNanos());
  }

  private static Store<String> names(String prefix, int count) {
    Random random = new Random(1);
    List<String> names =
        Stream.generate(() -> prefix + new String(random.ints(12, 'a', 'z').toArray(), 0, 12))
            .limit(count)
            .toList();
    return BuiltIn.storeFor(Metrics.levenshtein(), names, WORKERS);
  }
}
