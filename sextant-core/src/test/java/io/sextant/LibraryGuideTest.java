package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.embed.FastMap;
import io.sextant.embed.Lipschitz;
import io.sextant.metric.Bits;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.quality.Profile;
import io.sextant.quality.Profiler;
import io.sextant.run.Execution;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/library.md, and fails if that page shows one that is not here. */
class LibraryGuideTest {
  @Test
  void everyExampleOfTheGuideStandsInThisFile() throws IOException {
    Guides.assertExamplesStandIn("library.md", getClass());
  }

  @Test
  void bitsAndSets() {
    Index<Bits> hashes = Index.of(List.of(Bits.of(0xffL), Bits.of(-1L)), Metrics.bitHamming());
    long near = hashes.count(Bits.ofHex("00000000000000f0"), 8); // 1

    List<Set<String>> baskets = List.of(Set.of("tea", "milk"), Set.of("tea", "jam", "bread"));
    Index<Set<String>> sets = Index.of(baskets, Metrics.jaccardOfSets());
    double alike =
        sets.search(Set.of("tea"), Search.similarAtLeast(0.5)).getFirst().similarity(); // 0.5
    assertThat(near).isEqualTo(1);
    assertThat(alike).isEqualTo(0.5);
  }

  @Test
  void words() {
    List<String> dictionary = List.of("receive", "relieve", "believe", "recipe", "sieve");
    Index<String> words = Index.of(dictionary, Metrics.levenshtein());

    List<Hit<String>> best = words.nearest("recieve", 2); // relieve at 1, receive at 2
    List<Hit<String>> close = words.within("recieve", 1); // relieve at 1
    long howMany = words.count("recieve", 2); // 4
    assertThat(best).containsExactly(new Hit<>(1, "relieve", 1), new Hit<>(0, "receive", 2));
    assertThat(close).containsExactly(new Hit<>(1, "relieve", 1));
    assertThat(howMany).isEqualTo(4);

    Search search = Search.nearest(2).andWithin(3).withTies().where(id -> id != 0);
    List<Hit<String>> hits = words.search("recieve", search); // relieve, believe, recipe
    assertThat(hits).extracting(Hit::item).containsExactly("relieve", "believe", "recipe");

    Optional<Hit<String>> first =
        words.byDistance("recieve").filter(hit -> hit.item().startsWith("b")).findFirst();
    assertThat(first).contains(new Hit<>(2, "believe", 2));

    AtomicBoolean stop = new AtomicBoolean();
    AtomicLong finished = new AtomicLong();
    Execution execution =
        Execution.defaults()
            .withThreads(4)
            .withProgress((stage, done, total) -> finished.set(done))
            .cancelWhen(stop::get);

    List<List<Hit<String>>> all =
        words.searchAll(List.of("seive", "beleive"), Search.within(2).using(execution));
    assertThat(all.get(0)).extracting(Hit::item).containsExactly("sieve");
    assertThat(all.get(1)).extracting(Hit::item).containsExactly("receive", "believe");
    assertThat(finished).hasValue(2);

    Index<String> index = Index.builder(Metrics.levenshtein()).plan(Plan.SCAN).build(dictionary);
    index.nearest("recieve", 1);
    long calls = index.statistics().searchDistanceCalls(); // 5
    index.close();
    assertThat(calls).isEqualTo(5);
  }

  @Test
  void embeddings() {
    List<String> dictionary = List.of("receive", "relieve", "believe", "recipe", "sieve");
    Metric<String> edits = Metrics.levenshtein();

    Index<String> exact = Index.builder(Lipschitz.fit(dictionary, edits, 4)).build(dictionary);
    List<Hit<String>> best = exact.nearest("recieve", 1); // relieve at 1
    List<Hit<String>> nearly = exact.search("recieve", Search.nearest(1).stopWithinFactor(1.5));

    ApproximateIndex<String> rough =
        ApproximateIndex.of(dictionary, edits, FastMap.fit(dictionary, edits, 2));
    List<Hit<String>> some = rough.search("recieve", Search.nearest(2));
    double recall = rough.estimate(Search.nearest(2), 5).recall();

    assertThat(best).isEqualTo(nearly).containsExactly(new Hit<>(1, "relieve", 1));
    assertThat(some).isEqualTo(exact.nearest("recieve", 2));
    assertThat(recall).isEqualTo(1);
  }

  @Test
  void profile() {
    List<String> names = List.of("Acme Ltd", "Acme Ltd.", "Borealis", "Boreallis", "Harbour");
    Profile profile = Profiler.of(names, Metrics.levenshtein()).including(4).run();

    double typical = profile.nearest().quantile(0.5); // 1
    Profile.Radius one = profile.radii().get(1); // radius 1, with 2 pairs
    boolean looksMetric = profile.breaches().isEmpty(); // true
    OptionalDouble suggested = profile.suggestion().radius(); // empty: five names are too few
    assertThat(typical).isEqualTo(one.radius()).isEqualTo(1);
    assertThat(one.pairs()).isEqualTo(2);
    assertThat(looksMetric).isTrue();
    assertThat(suggested).isEmpty();
  }

  @Test
  void vectors() {
    List<float[]> vectors = List.of(new float[] {0, 0}, new float[] {3, 4});
    Index<float[]> index = Index.of(vectors, Metrics.euclidean(VectorType.FLOATS));
    double distance = index.nearest(new float[] {6, 8}, 1).getFirst().distance(); // 5.0
    assertThat(distance).isEqualTo(5);
  }

  @Test
  void ownDistance() {
    record Stop(String name, int street, int avenue) {}
    Metric<Stop> blocks =
        (a, b) -> Math.abs(a.street() - b.street()) + Math.abs(a.avenue() - b.avenue());

    List<Stop> stops = List.of(new Stop("Library", 42, 5), new Stop("Station", 33, 7));
    Index<Stop> index = Index.of(stops, blocks.declaring(Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE));
    Stop nearest = index.nearest(new Stop("here", 34, 5), 1).getFirst().item(); // Station
    assertThat(nearest.name()).isEqualTo("Station");
  }

  @Test
  void nonMetric() {
    Metric<Double> squared = Metric.nonMetric((a, b) -> (a - b) * (a - b));
    long hits = Index.of(List.of(1.0, 2.0, 4.0), squared).count(0.0, 4); // 2
    assertThat(hits).isEqualTo(2);
  }

  @Test
  void hilbertSpace() {
    Metric<double[]> straight = (a, b) -> Math.hypot(a[0] - b[0], a[1] - b[1]);
    Metric<double[]> declared = straight.declaring(Fact.EMBEDS_IN_HILBERT_SPACE);

    List<double[]> points = List.of(new double[] {0, 0}, new double[] {3, 4});
    Index<double[]> index = Index.builder(declared).plan(Plan.PIVOTS).build(points);
    assertThat(index.count(new double[] {6, 8}, 5)).isEqualTo(1);
  }

  @Test
  void lowerBounds() {
    Metric<Double> climb = Metric.nonMetric((a, b) -> b > a ? 3 * (b - a) : a - b);
    Metric<Double> bounded = climb.withLowerBound((a, b) -> Math.abs(a - b));
    assertThat(Index.of(List.of(0.0, 3.0), bounded).nearest(2.0, 1).getFirst().item()).isZero();
  }
}
