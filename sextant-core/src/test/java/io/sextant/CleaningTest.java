package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Lipschitz;
import io.sextant.embed.Models;
import io.sextant.internal.text.Cleaning;
import io.sextant.join.Joins;
import io.sextant.join.Pair;
import io.sextant.metric.Codec;
import io.sextant.metric.Metrics;
import io.sextant.text.CleanStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command line saved with --clean, or of sequences, gives its answers in Java. */
class CleaningTest {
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

  private static String clean(String text, CleanStep... steps) {
    return Cleaning.of(List.of(steps)).apply(text);
  }

  @Test
  void eachStepDoesItsOwnWorkAndCollapsesBlanks() {
    String text = " Zoë  O'Neil,\u00A0& C++ ";
    assertThat(clean(text)).isEqualTo(text);
    assertThat(clean(text, CleanStep.CASE)).isEqualTo("zoë o'neil, & c++");
    assertThat(clean(text, CleanStep.ACCENTS)).isEqualTo("Zoe O'Neil, & C++");
    assertThat(clean(text, CleanStep.PUNCTUATION)).isEqualTo("Zoë ONeil C++");
    assertThat(clean(text, CleanStep.ORDER)).isEqualTo("& C++ O'Neil, Zoë");
    assertThat(clean(text, CleanStep.BLANKS)).isEqualTo("ZoëO'Neil,&C++");
    assertThat(clean(text, CleanStep.BLANKS, CleanStep.ORDER, CleanStep.STANDARD))
        .isEqualTo("c++oneilzoe");
  }

  @Test
  void accentsGoOnlyWhereTheyAreNoLetters() {
    assertThat(clean("Ærø Łódź İzmir Iğdır Đà Nẵng Þór Straße Αθήνα ёж שָׁלוֹם", CleanStep.ACCENTS))
        .isEqualTo("AEro Lodz Izmir Igdir Da Nang THor Strasse Αθηνα еж שלום");
    assertThat(clean("İSTANBUL", CleanStep.STANDARD)).isEqualTo("istanbul");
    for (String word : List.of("हिन्दी कुल", "น้ำ ที่", "がっこう パン", "한국어", "தமிழ்", "≠")) {
      assertThat(clean(word, CleanStep.STANDARD)).isEqualTo(word);
    }
  }

  @Test
  void savedStepsCleanQueriesAndAdds() throws IOException {
    Map<String, String> notes =
        Cleaning.of(List.of(CleanStep.STANDARD, CleanStep.ORDER)).savedNotes();
    try (Index<String> index = saved(notes, "ann soren")) {
      index.add("SØREN,  Ann");
      assertThat(index.count("Ann Sóren.", 0)).isEqualTo(2);
    }
  }

  @Test
  void whatTheFirstReleaseFoldedKeepsItsBlanks() throws IOException {
    try (Index<String> index = saved(FOLDED, "a  b")) {
      assertThat(index.count("A  B", 0)).isOne();
    }
  }

  /** The command line's texts are cleaned by its reader, and then again by the index. */
  @Test
  void cleaningTwiceChangesNothing() {
    for (CleanStep step : List.of(CleanStep.CASE, CleanStep.ACCENTS, CleanStep.STANDARD)) {
      Cleaning cleaning = Cleaning.of(List.of(step));
      assertThat(
              IntStream.range(0, 0x20000)
                  .mapToObj(letter -> cleaning.apply(Character.toString(letter) + "\u0301.\u0308"))
                  .filter(once -> !cleaning.apply(once).equals(once)))
          .isEmpty();
    }
  }
}
