package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Lipschitz;
import io.sextant.embed.Models;
import io.sextant.internal.storage.CaseFolding;
import io.sextant.join.Joins;
import io.sextant.join.Pair;
import io.sextant.metric.Codec;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command line saved with --ignore-case, or of sequences, gives its answers in Java. */
class TextCaseTest {
  private static final IndexBuilder<String> WORDS = Index.builder(Metrics.levenshtein());
  private static final Map<String, String> FOLDED = Map.of("type", "text", "ignore-case", "true");

  @TempDir Path folder;

  private Index<String> saved(Map<String, String> notes, String... texts) throws IOException {
    Index<String> index = WORDS.build(List.of(texts));
    index.setNotes(notes);
    index.save(folder);
    return WORDS.openForWriting(folder);
  }

  @Test
  void queriesAddsAndJoinsAreFolded() throws IOException {
    try (Index<String> index = saved(FOLDED, "strasse", "weg")) {
      List<String> queries = List.of("STRAßE");
      Hit<String> hit = new Hit<>(0, "strasse", 0);
      assertThat(index.nearest("STRAßE", 1)).containsExactly(hit);
      assertThat(index.count("STRAßE", 0)).isOne();
      assertThat(index.byDistance("STRAßE").findFirst()).contains(hit);
      assertThat(index.searchAll(queries, Search.within(0))).containsExactly(List.of(hit));
      assertThat(index.countAll(queries, Search.within(0))).containsExactly(1);
      assertThat(Joins.between(queries, index, Search.within(0)).count()).isOne();
      Index<String> plain = WORDS.build(queries);
      assertThat(Joins.between(plain, index, Search.within(0)).toList())
          .containsExactly(new Pair<>(0, 0, "strasse", "strasse", 0));
      assertThatThrownBy(() -> Joins.between(index, plain, Search.within(0)))
          .hasMessageContaining("ignores case");

      index.add("WEG");
      index.addEntries(List.of(new Entry<>("Weg", "Key", List.of())).iterator());
      assertThat(Joins.within(index, 0).count()).isEqualTo(3);
      assertThat(index.idOf("Key")).hasValue(3);
    }
  }

  @Test
  void sequencesAreInUpperCase() throws IOException {
    try (Index<String> index = saved(Map.of("type", "sequences", "ignore-case", "true"), "ACGT")) {
      index.add("acgt");
      assertThat(index.count("AcGt", 0)).isEqualTo(2);
    }
  }

  @Test
  void aUsersOwnNoteChangesNothing() throws IOException {
    try (Index<String> index = saved(Map.of("ignore-case", "true"), "weg")) {
      assertThat(index.count("WEG", 0)).isZero();
    }
  }

  @Test
  void aModelFoldsAlsoWhenSavedAgainButNotBehindAnExactIndex() throws IOException {
    Path file = folder.resolve("model");
    Models.save(
        file, Lipschitz.ofPivots(List.of("x"), Metrics.levenshtein()), Codec.text(), FOLDED);
    for (int round = 0; round < 2; round++) {
      FittedEmbedding<String> model = Models.load(file, Metrics.levenshtein(), Codec.text());
      assertThat(model.transform("X")).containsExactly(0);
      assertThat(model.transformAll(List.of("ßß"))[0]).containsExactly(4);
      // Folded, these two would be 4 apart, which is more than the metric says.
      Index<String> exact = Index.builder((Lipschitz<String>) model).build(List.of("ßß"));
      assertThat(exact.count("x", 2)).isOne();
      Models.save(file, model, Codec.text());
    }
  }

  /** The command line's texts are folded by its reader, and then again by the index. */
  @Test
  void foldingTwiceChangesNothing() {
    assertThat(
            IntStream.range(0, 0x20000)
                .mapToObj(letter -> CaseFolding.fold(Character.toString(letter) + "\u0301"))
                .filter(once -> !CaseFolding.fold(once).equals(once)))
        .isEmpty();
  }
}
