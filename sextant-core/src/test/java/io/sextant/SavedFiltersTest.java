package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.Landmarks;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.Lipschitz;
import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An opened index has the filter that was saved: it builds nothing, and prunes just as well. */
class SavedFiltersTest {
  @TempDir Path folder;

  private final Random random = new Random(1);
  private final List<String> words = Stream.generate(this::word).limit(2000).toList();

  private String word() {
    return random
        .ints(random.nextInt(5, 12), 'a', 'k')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private <T> void assertReopensAlike(
      IndexBuilder<T> builder, IndexBuilder<T> opener, List<T> items, Search search)
      throws IOException {
    List<T> queries = items.subList(0, 5);
    try (Index<T> built = builder.build(items.subList(5, items.size()))) {
      List<List<Hit<T>>> expected =
          queries.stream().map(query -> built.search(query, search)).toList();
      built.save(folder);
      try (Index<T> opened = opener.open(folder)) {
        assertThat(queries.stream().map(query -> opened.search(query, search)).toList())
            .usingRecursiveComparison()
            .isEqualTo(expected);
        assertThat(opened.statistics().plan()).isEqualTo(built.statistics().plan());
        assertThat(opened.statistics().searchDistanceCalls())
            .isEqualTo(built.statistics().searchDistanceCalls());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OVERLAP", "PIVOTS", "MVP", "KEYS"})
  void aPlanPrunesAsBefore(Plan plan) throws IOException {
    Search search = Search.within(2);
    IndexBuilder<String> builder =
        Index.builder(Metrics.levenshtein()).plan(plan).expectedSearch(search);
    assertReopensAlike(builder, Index.builder(Metrics.levenshtein()), words, search);
  }

  @Test
  void aCascadeKeepsItsStages() throws IOException {
    List<double[]> vectors =
        Stream.generate(() -> random.doubles(100).toArray()).limit(400).toList();
    IndexBuilder<double[]> builder = Index.builder(Metrics.euclidean()).plan(Plan.PROJECTION);
    assertReopensAlike(builder, builder, vectors, Search.nearest(3));
  }

  @Test
  void aTableKeepsItsNeighbours() throws IOException {
    List<double[]> points = Stream.generate(() -> random.doubles(2).toArray()).limit(1700).toList();
    Metric<double[]> function = Metric.of((a, b) -> Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]));
    IndexBuilder<double[]> builder =
        Index.builder(function).plan(Plan.PIVOTS).codec(Codec.vectors(VectorType.DOUBLES));
    assertReopensAlike(builder, builder, points, Search.nearest(3));
  }

  @Test
  void earnedKeysAreKeptAndOneQueryBuildsNoOthers() throws IOException {
    IndexBuilder<String> builder = Index.builder(Metrics.levenshtein()).plan(Plan.KEYS);
    try (Index<String> built = builder.build(words)) {
      built.search(word(), Search.within(1));
      built.save(folder);
    }
    try (Index<String> opened = builder.open(folder)) {
      long bytes = opened.statistics().bytes();
      opened.search(word(), Search.within(1));
      assertThat(opened.statistics().plan()).isEqualTo(Plan.KEYS);
      opened.search(word(), Search.within(2));
      assertThat(opened.statistics().plan()).isEqualTo(Plan.SCAN);
      assertThat(opened.statistics().bytes()).isEqualTo(bytes);
    }
  }

  @Test
  void aMergeBuildsTheKeysThatItsPartsHad() throws IOException {
    IndexBuilder<String> builder = Index.builder(Metrics.levenshtein()).plan(Plan.KEYS);
    try (Index<String> built = builder.build(words.subList(0, 1000))) {
      built.search(word(), Search.within(1));
      built.addAll(words.subList(1000, 2000));
      built.save(folder);
    }
    try (Index<String> opened = builder.open(folder)) {
      assertThat(opened.search(words.getLast(), Search.within(1))).isNotEmpty();
      assertThat(opened.statistics().plan()).isEqualTo(Plan.KEYS);
    }
  }

  @Test
  void aFittedEmbeddingIsSavedWithItsIndex() throws IOException {
    ContractiveEmbedding<String> embedding = Lipschitz.fit(words, Metrics.levenshtein(), 6);
    assertReopensAlike(
        Index.builder(embedding), Index.builder(Metrics.levenshtein()), words, Search.within(2));
  }

  @Test
  void aUsersEmbeddingMustBeSuppliedAgain() throws IOException {
    Metric<String> metric = Metrics.levenshtein();
    IndexBuilder<String> builder = Index.builder(new Landmarks<>(metric, words.subList(0, 4), 1));
    assertReopensAlike(builder, builder, words.subList(0, 300), Search.within(2));
    assertThatThrownBy(() -> Index.builder(metric).open(folder))
        .isInstanceOf(IndexException.class)
        .hasMessageContaining("an embedding of your own");
    assertThatThrownBy(
            () -> Index.builder(new Landmarks<>(metric, words.subList(4, 8), 1)).open(folder))
        .isInstanceOf(IndexException.class)
        .hasMessageContaining("another embedding");
  }
}
