package io.sextant.internal.kernel.align;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.NaiveTree;
import io.sextant.metric.Metrics;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The vector width decides which lane each path of a tree gets, and whether there are enough. */
class ForestKernelsTest {
  @Test
  void treesThatAreMeasuredInLanesAreAtTheirNaiveDistance() {
    Random random = new Random(0);
    for (int round = 0; round < 8; round++) {
      String a = NaiveTree.random(random, random.nextInt(16, 28), 1 + round, 4).brackets();
      String b = NaiveTree.random(random, random.nextInt(16, 28), 3, 4).brackets();
      double distance = NaiveTree.distance(a, b);
      assertThat(Metrics.treeEdit().distance(a, b)).isEqualTo(distance);
      assertThat(Metrics.treeEdit().distance(a, b, distance)).isEqualTo(distance);
    }
  }
}
