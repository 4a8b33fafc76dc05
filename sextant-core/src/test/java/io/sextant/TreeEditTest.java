package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sextant.duel.NaiveTree;
import io.sextant.duel.TestScale;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values, the notation and the limits of tree edit distance. */
class TreeEditTest {
  private static final Metric<String> METRIC = Metrics.treeEdit();

  /** The values are among those that Pawlik and Augsten publish with their APTED program. */
  @ParameterizedTest
  @CsvSource({
    "{f{d{a}{c{b}}}{e}}, {f{c{d{a}{b}}}{e}}, 2",
    "{a{b{c}}{d}}, {b{c}{a{d}}}, 3",
    "{a{a{a}{a{a}{a}}}{a{a}{a{a}}{a}}}, {a{a{a}{a}{a}}{a{a{a}{a}{a}}}}, 3",
    "{8{9{8{5}{9{6}{9}{7}}{0{6}}}{0}}}, {1{8}{4{4}{0{3{3{3}{0}}}}}}, 14",
    "{1{2{2{5}{7{6{7}}}}}{0}}, {0{2}{1}{1}}, 8",
    "{1{3}{5{2{6}{5}{5}}}{5}}, {0{3}{2}{1}}, 6"
  })
  void valuesAreThePublishedOnes(String a, String b, double expected) {
    assertThat(METRIC.distance(a, b)).isEqualTo(expected);
    assertThat(METRIC.distance(b, a)).isEqualTo(expected);
  }

  @Test
  void everyLimitGivesTheDistanceOrABoundAboveIt() {
    Random random = new Random(0);
    for (int round = 0; round < TestScale.of(15, 60); round++) {
      int most = round < 1 ? 90 : 30;
      String a =
          NaiveTree.random(random, random.nextInt(most * 2 / 3, most), most / 10, 1 + round % 7)
              .brackets();
      String b =
          NaiveTree.random(random, random.nextInt(most * 2 / 3, most), most / 10, 5).brackets();
      double distance = NaiveTree.distance(a, b);
      assertThat(METRIC.distance(a, b)).isEqualTo(distance);
      for (int limit = 0; limit <= distance; limit++) {
        assertThat(METRIC.distance(a, b, limit)).isBetween(Math.min(distance, limit + 1), distance);
      }
    }
  }

  @Test
  void labelsMayHoldAnything() {
    assertThat(METRIC.distance("{a\\{b\\}}", "{x}")).isEqualTo(1);
    assertThat(METRIC.distance("{a\\\\{b}}", "{x}")).isEqualTo(2);
    assertThat(METRIC.distance("{C:\\dir}", "{C:\\\\dir}")).isZero();
    assertThat(METRIC.distance(" { Zoe\u0308 {} {b c} }\n", "{Zoë{}{b c}}")).isZero();
    assertThat(Index.of(List.of(" {𠮷 {b} }"), METRIC).nearest("{𠮷}", 1))
        .containsExactly(new Hit<>(0, " {𠮷 {b} }", 1));
  }

  @ParameterizedTest
  @CsvSource({
    "'', is blank",
    "a{b}, 'does not start with {, at character 1'",
    "{a{b{c}, leaves 2 { unclosed",
    "{a}}, 'after its root is closed, at character 4'",
    "{a}{b}, after its root is closed",
    "{a{b}c}, 'text after a child, at character 6'",
    "{a\\}, unclosed"
  })
  void badBracketsAreRefused(String text, String message) {
    assertRefused(text, message);
  }

  @Test
  void treesAtTheLimitsAreMeasuredAndLargerOnesRefused() {
    // Each level has a leaf on the other side than the last, which suits neither kind of path.
    String zigzag = "{a{x}{a".repeat(499) + "{%s}" + "{y}}}".repeat(499);
    assertThat(METRIC.distance(zigzag.formatted("p"), zigzag.formatted("q"), 9)).isEqualTo(1);
    assertThat(METRIC.distance("{a".repeat(1000) + "}".repeat(1000), "{a}")).isEqualTo(999);
    String wide = "{a" + "{b}".repeat(9999) + "}";
    assertThat(METRIC.distance(wide, "{a" + "{b}".repeat(9990) + "{c}}")).isEqualTo(9);
    assertRefused("{".repeat(1_000_000), "limit of 1,000 levels");
    assertRefused("{a" + "{b}".repeat(10_000) + "}", "limit of 10,000 nodes");
  }

  private static void assertRefused(String text, String message) {
    assertThatExceptionOfType(InvalidObjectException.class)
        .isThrownBy(() -> Index.of(List.of("{a}", text), METRIC))
        .withMessageStartingWith("item 1 ")
        .withMessageContaining(message);
  }
}
