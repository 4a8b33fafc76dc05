package io.sextant.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.metric.DataType;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgreementTest {
  private static final List<String> ITEMS = List.of("a", "b", "c", "dd", "eeee");
  private static final SearchLimit WITHIN_TWO = new SearchLimit.Within(2);
  private static final SearchLimit NEAREST_TWO = new SearchLimit.Nearest(2);

  @Test
  void aPartialPeerGetsItsShareAndNoCreditForExtrasOrRepeats() {
    assertThat(agreement(WITHIN_TWO, 0, 1, 2, 3).shareFound(hits(3, 0, 0, 4), Accuracy.PARTIAL))
        .isEqualTo(0.5);
  }

  @Test
  void aHitThatEvenAPartialPeerAloneFindsIsAFailure() {
    assertThatThrownBy(() -> agreement(WITHIN_TWO, 0, 1, 2).shareFound(hits(3), Accuracy.PARTIAL))
        .hasMessageContaining("Sextant missed ToolHit[id=3");
    assertThatThrownBy(() -> agreement(NEAREST_TWO, 0, 3).shareFound(hits(1), Accuracy.PARTIAL))
        .hasMessageContaining("Sextant missed ToolHit[id=1");
  }

  @Test
  void aPeerMayBreakTiesAsItLikesButSextantMayNot() {
    assertThat(agreement(NEAREST_TWO, 0, 1).shareFound(hits(2, 1), Accuracy.EXACT)).isEqualTo(1);
    assertThatThrownBy(() -> agreement(NEAREST_TWO, 0, 2).shareFound(hits(0, 1), Accuracy.EXACT))
        .hasMessageContaining("Sextant missed");
  }

  @Test
  void anExactPeerMustHaveAsManyHits() {
    assertThatThrownBy(() -> agreement(WITHIN_TWO, 0, 1, 2, 3).shareFound(hits(0), Accuracy.IDS))
        .hasMessageContaining("Sextant has 4 hits and the peer 1");
  }

  @Test
  void distancesMayDifferByThePeersRoundingOnly() {
    var rounded = List.of(List.of(new ToolHit(0, 1.00001), new ToolHit(1, 1)));
    assertThat(agreement(NEAREST_TWO, 0, 1).shareFound(rounded, Accuracy.FLOAT)).isEqualTo(1);
    assertThatThrownBy(() -> agreement(NEAREST_TWO, 0, 1).shareFound(rounded, Accuracy.DOUBLE))
        .hasMessageContaining("and the peer 1.00001");
  }

  @Test
  void sextantsHitsAreCheckedWithNoPeer() {
    assertThatThrownBy(() -> agreement(WITHIN_TWO, 0, 4)).hasMessageContaining("is false");
    assertThatThrownBy(() -> agreement(WITHIN_TWO, 0, 0)).hasMessageContaining("out of order");
    assertThatThrownBy(() -> agreement(NEAREST_TWO, 0)).hasMessageContaining("1 of the 2 nearest");
    assertThatThrownBy(() -> new Agreement<>(task(WITHIN_TWO), List.of(List.of(new ToolHit(0, 2)))))
        .hasMessageContaining("is false");
  }

  /** One query, from which each item is as far as it is long. */
  private static Task<String> task(SearchLimit goal) {
    return new Task<>(
        DataType.TEXT, (a, b) -> Math.abs(a.length() - b.length()), ITEMS, List.of(""), goal);
  }

  private static Agreement<String> agreement(SearchLimit goal, int... sextant) {
    return new Agreement<>(task(goal), hits(sextant));
  }

  private static List<List<ToolHit>> hits(int... ids) {
    return List.of(
        Arrays.stream(ids).mapToObj(id -> new ToolHit(id, ITEMS.get(id).length())).toList());
  }
}
