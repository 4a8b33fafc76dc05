package io.sextant.embed;

import static io.sextant.embed.Geometry.EUCLIDEAN;
import static io.sextant.embed.Geometry.error;
import static io.sextant.embed.Geometry.points;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.sextant.metric.Metrics;
import java.util.List;
import org.junit.jupiter.api.Test;

class LandmarkMdsTest {
  @Test
  void placesEveryPointOfALowRankExactly() {
    List<double[]> items = points(150, 5, 1);
    LandmarkMds<double[]> map = LandmarkMds.fit(items, EUCLIDEAN, Fit.to(8), 20);
    assertThat(map.dimensions()).isEqualTo(5);
    assertThat(map.references()).hasSize(20);
    assertThat(error(map, items)).isLessThan(1e-9);
  }

  @Test
  void withEveryObjectAsLandmarkItGivesThePrincipalComponents() {
    List<double[]> items = points(60, 9, 2);
    LandmarkMds<double[]> map = LandmarkMds.fit(items, EUCLIDEAN, Fit.to(3), 60);
    Pca<double[]> pca = Pca.fit(items, Metrics.euclidean(), 3);
    for (double[] point : points(10, 12, 3)) {
      for (int axis = 0; axis < 3; axis++) {
        assertThat(Math.abs(map.transform(point)[axis]))
            .isCloseTo(Math.abs(pca.transform(point)[axis]), within(1e-4));
      }
    }
  }

  @Test
  void needsTwoLandmarks() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LandmarkMds.fit(points(9, 2, 1), EUCLIDEAN, Fit.to(1), 1))
        .withMessageContaining("2 to 8192");
  }
}
