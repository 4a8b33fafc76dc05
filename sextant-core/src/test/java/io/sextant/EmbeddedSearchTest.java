package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.Landmarks;
import io.sextant.duel.Naive;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.Fit;
import io.sextant.embed.Method;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Exact search through an embedding, stopping within a factor, and approximate search. */
class EmbeddedSearchTest {
  private static final Metric<double[]> METRIC = Naive::euclidean;

  private final Random random = new Random(3);
  private final List<double[]> items = cube(2000);
  private final List<double[]> queries = cube(20);
  private final Landmarks<double[]> embedding = new Landmarks<>(METRIC, items.subList(0, 12), 1);
  private final Index<double[]> scan = Index.builder(METRIC).plan(Plan.SCAN).build(items);

  private List<double[]> cube(int count) {
    return Stream.generate(() -> random.doubles(6).toArray()).limit(count).toList();
  }

  @Test
  void measuresOnlyTheObjectsThatTheEmbeddingCannotRuleOut() {
    Index<double[]> index = Index.builder(embedding).build(items);
    double[] query = queries.getFirst();
    List<Hit<double[]>> hits = index.nearest(query, 5);
    assertThat(hits).isEqualTo(scan.nearest(query, 5));
    double[] point = embedding.transform(query);
    double reach = hits.getLast().distance() * 1.01;
    long unavoidable =
        items.stream()
            .filter(x -> embedding.distance(point, embedding.transform(x)) <= reach)
            .count();
    assertThat(index.statistics().plan()).isEqualTo(Plan.EMBEDDING);
    // The query also verifies two rejected rows.
    assertThat(index.statistics().searchDistanceCalls() - 2).isBetween(5L, unavoidable);
  }

  @Test
  void everyBuiltInContractiveEmbeddingBacksAnExactIndex() {
    Metric<double[]> euclidean = Metrics.euclidean();
    List<double[]> probes = new ArrayList<>(queries);
    probes.add(items.get(5));
    probes.add(new double[] {1e6, -1e6, 3, 4, 5, 6});
    List<ContractiveEmbedding<double[]>> embeddings = new ArrayList<>();
    for (int dimensions : new int[] {2, 6, 9}) {
      for (Method method : Method.values()) {
        var fitted = method.fit(items, euclidean, Fit.to(dimensions));
        fitted.asContractive().ifPresent(embeddings::add);
      }
    }
    assertThat(embeddings).hasSizeGreaterThanOrEqualTo(3 * 6);
    for (ContractiveEmbedding<double[]> contractive : embeddings) {
      Index<double[]> index = Index.builder(contractive).build(items);
      for (double[] query : probes) {
        List<Long> nearest = scan.nearest(query, 7).stream().map(Hit::id).toList();
        double radius = scan.nearest(query, 7).getLast().distance();
        assertThat(index.nearest(query, 7)).extracting(Hit::id).isEqualTo(nearest);
        assertThat(index.within(query, radius)).extracting(Hit::id).isEqualTo(nearest);
      }
    }
  }

  @Test
  void refusesAnEmbeddingThatStretches() {
    assertThatThrownBy(
            () -> Index.builder(new Landmarks<>(METRIC, items.subList(0, 12), 2)).build(items))
        .isInstanceOf(MetricViolationException.class)
        .hasMessageContainingAll("not contractive", "ApproximateIndex");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Index.builder(embedding).plan(Plan.MVP).build(items))
        .withMessageContaining("takes no embedding");
  }

  @Test
  void stoppingEarlyKeepsItsFactorAndSavesCalls() {
    List<IndexBuilder<double[]>> builders = new ArrayList<>(List.of(Index.builder(embedding)));
    for (Plan plan : List.of(Plan.PIVOTS, Plan.MVP, Plan.PROJECTION)) {
      builders.add(Index.builder(Metrics.euclidean()).plan(plan));
    }
    Search early = Search.nearest(8).stopWithinFactor(1.5);
    for (IndexBuilder<double[]> builder : builders) {
      Index<double[]> index = builder.build(items);
      List<List<Hit<double[]>>> exact = index.searchAll(queries, Search.nearest(8));
      long exactCalls = index.statistics().searchDistanceCalls();
      List<List<Hit<double[]>>> close = index.searchAll(queries, early);
      // A plan that measures nothing but its hits has no calls to save.
      long least = 8L * queries.size();
      assertThat(index.statistics().searchDistanceCalls() - exactCalls)
          .isLessThanOrEqualTo(Math.max(least, exactCalls - 1));
      for (int q = 0; q < queries.size(); q++) {
        List<Hit<double[]>> streamed = index.byDistance(queries.get(q), early).toList();
        for (int rank = 0; rank < 8; rank++) {
          double truth = exact.get(q).get(rank).distance();
          assertThat(close.get(q).get(rank).distance()).isBetween(truth, 1.5 * truth);
          assertThat(streamed.get(rank).distance()).isLessThanOrEqualTo(1.5 * truth);
        }
        assertThat(index.count(queries.get(q), Search.within(0.5).stopWithinFactor(2)))
            .isEqualTo(scan.count(queries.get(q), 0.5));
      }
    }
  }

  @Test
  void anEstimateShowsWhatAStretchingEmbeddingLoses() {
    Landmarks<double[]> stretching = new Landmarks<>(METRIC, items.subList(0, 12), 2);
    ApproximateIndex<double[]> index = ApproximateIndex.of(items, METRIC, stretching);
    long found = 0;
    long wanted = 0;
    for (double[] query : queries) {
      List<Hit<double[]>> hits = index.search(query, Search.within(0.5));
      assertThat(hits).isSubsetOf(scan.within(query, 0.5));
      found += hits.size();
      wanted += scan.count(query, 0.5);
    }
    double recall = (double) found / wanted;
    ApproximateIndex.Estimate estimate = index.estimate(Search.within(0.5), 40);
    assertThat(recall).isLessThan(0.5);
    assertThat(estimate.recall()).isBetween(recall - 0.05, recall + 0.05);
    assertThat(estimate.precision()).isEqualTo(1);
  }

  @Test
  void refiningMoreCandidatesRaisesRecall() {
    ApproximateIndex<double[]> index = ApproximateIndex.of(items, METRIC, embedding);
    Search ten = Search.nearest(10);
    assertThat(index.asIs().estimate(ten, 20).recall())
        .isLessThan(index.estimate(ten, 20).recall());
    assertThat(index.refined(200).search(queries.getFirst(), ten))
        .isEqualTo(scan.search(queries.getFirst(), ten));
    Hit<double[]> first = index.asIs().search(queries.getFirst(), ten).getFirst();
    assertThat(first.distance())
        .isEqualTo(
            embedding.distance(
                embedding.transform(queries.getFirst()), embedding.transform(first.item())));
  }
}
