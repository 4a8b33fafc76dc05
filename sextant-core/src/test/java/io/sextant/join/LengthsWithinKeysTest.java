package io.sextant.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.Search;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.metric.Bits;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Lengths, dimensions and widths need agree only among objects with one key. */
class LengthsWithinKeysTest {
  private final Random random = new Random(1);

  @Test
  void receptorsOfTwoLengthsMakeTwoPairs() {
    List<String> receptors = List.of("CASSF", "CASRF", "CASSLF", "CASSIF");
    assertThat(Joins.within(receptors, Metrics.hamming(), 1).same(List.of(5, 5, 6, 6)).toList())
        .extracting(pair -> pair.leftId() + "-" + pair.rightId())
        .containsExactly("0-1", "2-3");
  }

  @Test
  void lengthsMustStillAgreeWithinAKey() {
    List<String> texts = List.of("AAA", "AAAA", "AAT", "AAAAT");
    List<Integer> keys = List.of(1, 2, 1, 2);
    assertThatThrownBy(() -> Joins.within(texts, Metrics.hamming(), 1).same(keys).count())
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageStartingWith("item 3 has length 5 where others have 4");
    Join<String> two =
        Joins.between(
            texts.subList(0, 2), texts.subList(0, 2), Metrics.hamming(), Search.within(1));
    assertThatThrownBy(() -> two.same(List.of(1, 1), List.of(1, 2)).count())
        .hasMessageStartingWith("query 1 has length 4 where others have 3");
  }

  @Test
  void texts() {
    duel(Metrics.hamming(), length -> text(length, 'a'));
    duel(Metrics.hamming(), length -> text(length, 0xFFFF));
    // An accent that is written apart is no further letter.
    duel(
        Metrics.hamming(),
        length -> text(length - 1, 'a') + (random.nextBoolean() ? "e\u0301" : "e"));
    duel(
        Metrics.hamming().declaring(Fact.EMBEDS_IN_HILBERT_SPACE, Fact.THREAD_SAFE),
        length -> text(1, 'a').repeat(length));
  }

  @Test
  void vectors() {
    duel(
        Metrics.euclidean(VectorType.DOUBLES),
        length -> random.ints(length, 0, 2).asDoubleStream().toArray());
  }

  @Test
  void bits() {
    duel(Metrics.tanimoto(), width -> Bits.of(new long[] {random.nextInt(1 << width)}, width));
  }

  @Test
  void sums() {
    Metric<List<String>> sum =
        Metrics.sum(
            List.of(
                new Part<>(1, List::getFirst, Metrics.hamming()),
                new Part<>(1, List::getLast, Metrics.hamming())));
    duel(sum, length -> List.of(text(length, 'a'), text(7 - length, 'a')));
  }

  private String text(int length, int firstLetter) {
    return new String(random.ints(length, firstLetter, firstLetter + 2).toArray(), 0, length);
  }

  /** Key 0 is large enough for an index of its own, and the others are pooled. */
  private <T> void duel(Metric<T> metric, IntFunction<T> ofLength) {
    List<Integer> keys = random.ints(400, -20, 20).map(key -> Math.max(0, key)).boxed().toList();
    List<T> objects = keys.stream().map(key -> ofLength.apply(3 + key % 4)).toList();
    List<String> near = new ArrayList<>();
    int[] leaders = new int[keys.size()];
    for (int a = 0; a < keys.size(); a++) {
      leaders[a] = a;
      double least = Double.POSITIVE_INFINITY;
      for (int b = 0; b < keys.size(); b++) {
        double distance =
            keys.get(a).equals(keys.get(b)) ? metric.distance(objects.get(a), objects.get(b)) : 9;
        if (distance <= 1) {
          near.add(a + " " + b + " " + distance);
          if (b < a && leaders[b] == b && distance < least) {
            leaders[a] = b;
            least = distance;
          }
        }
      }
    }
    List<String> found = new ArrayList<>();
    Joins.between(objects, objects, metric, Search.within(1))
        .same(keys, keys)
        .forEachIds((a, b, distance) -> found.add(a + " " + b + " " + distance));
    assertThat(found.stream().sorted().toList()).isEqualTo(near.stream().sorted().toList());
    assertThat(Joins.within(objects, metric, 1).same(keys).toList())
        .hasSize((near.size() - keys.size()) / 2);

    Clustering<T> clustering = Clustering.of(objects, metric, Search.within(1)).same(keys);
    Clusters byLeader = clustering.leader();
    Clusters components = clustering.components();
    for (int id = 0; id < leaders.length; id++) {
      assertThat(byLeader.representative(id)).isEqualTo(leaders[id]);
      assertThat(components.cluster(id)).isEqualTo(components.cluster(leaders[id]));
      assertThat(keys.get((int) components.representative(id))).isEqualTo(keys.get(id));
    }
  }
}
