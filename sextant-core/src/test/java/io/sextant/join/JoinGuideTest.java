package io.sextant.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Guides;
import io.sextant.Search;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/joins.md, and fails if that page shows one that is not here. */
class JoinGuideTest {
  @Test
  void everyExampleOfTheGuideStandsInThisFile() throws IOException {
    Guides.assertExamplesStandIn("joins.md", getClass());
  }

  @Test
  void selfJoin() {
    List<String> words = List.of("cat", "cot", "dog", "cat", "dig");
    Join<String> close = Joins.within(words, Metrics.levenshtein(), 1);

    List<String> lines = new ArrayList<>();
    close.forEach(
        pair -> lines.add(pair.left() + " " + pair.right())); // cat cat, cat cot, cot cat, dog dig
    long pairs = close.count(); // 4
    assertThat(lines).containsExactly("cat cat", "cat cot", "cot cat", "dog dig");
    assertThat(pairs).isEqualTo(4);
  }

  @Test
  void oneToOne() {
    List<String> ours = List.of("anna", "anne", "bob");
    List<String> theirs = List.of("ann", "anne");
    Join<String> linked =
        Joins.between(ours, theirs, Metrics.levenshtein(), Search.within(1)).oneToOne();
    long links = linked.count(); // 2: anna ann, anne anne
    assertThat(links).isEqualTo(2);
    assertThat(linked.toList()).extracting(Pair::right).containsExactly("ann", "anne");
  }

  @Test
  void twoSides() {
    List<double[]> homes = List.of(new double[] {0, 0}, new double[] {9, 1}, new double[] {1, 1});
    List<double[]> shops = List.of(new double[] {10, 0}, new double[] {0, 1});
    Join<double[]> nearestShop =
        Joins.between(homes, shops, Metrics.euclidean(VectorType.DOUBLES), Search.nearest(1));

    List<Pair<double[]>> customers =
        nearestShop.reversed().toList(); // shop 0: home 1; shop 1: homes 0, 2
    assertThat(customers).extracting(Pair::leftId).containsExactly(0L, 1L, 1L);
    assertThat(customers).extracting(Pair::rightId).containsExactly(1L, 0L, 2L);
  }

  @Test
  void keys() {
    List<String> receptors = List.of("CASSLGF", "CASSLGY", "CASSLAF", "CASSLGF");
    List<String> genes = List.of("V7", "V7", "V7", "V9");
    List<String> donors = List.of("ann", "ann", "bo", "bo");
    long shared =
        Joins.within(receptors, Metrics.levenshtein(), 1)
            .same(genes)
            .different(donors)
            .count(); // 1
    assertThat(shared).isEqualTo(1);
  }
}
