package io.sextant.metric;

import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.FLOATS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricSpecTest {
  private static final SubstitutionMatrix COSTS =
      SubstitutionMatrix.of("AC", new double[][] {{0, 3}, {3, 0}});

  private final Random random = new Random(1);
  private final List<float[]> rows =
      Stream.generate(() -> new float[] {random.nextFloat(), 9 * random.nextFloat()})
          .limit(30)
          .toList();

  @Test
  void everyMetricIsReadBackFromItsTextAndItsSerialForm() {
    for (Metrics.Description metric : Metrics.catalogue()) {
      MetricSpec spec = MetricSpec.parse(metric.usage());
      assertThat(spec).hasToString(metric.name()).isEqualTo(MetricSpec.parse(metric.name()));
      assertThat(copy(spec)).isEqualTo(spec).hasSameHashCodeAs(spec);
      for (DataType<?> type : spec.types()) {
        assertThat(copy(type)).isSameAs(type);
        assertThat(spec.metricFor(type).facts()).isSubsetOf(spec.facts());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "minkowski:p=3 | Minkowski: P = 3.0 | true",
        "erp | erp:gap=0.0 | true",
        "minkowski | euclidean | true",
        "twed:nu=1,lambda=2 | twed:lambda=2e0,nu=1 | true",
        "weighted-edit | weighted-edit:gap=7 | true",
        "minkowski:p=3 | minkowski:p=4 | false",
        "mahalanobis | euclidean | false",
        "mahalanobis:covariance=1 | mahalanobis:covariance=2 | false"
      })
  void equalityGoesByMeaning(String one, String other, boolean equal) {
    MetricSpec spec = MetricSpec.parse(other);
    assertThat(MetricSpec.parse(one).equals(spec)).isEqualTo(equal);
    assertThat(MetricSpec.parse(spec.toString())).isEqualTo(spec).hasSameHashCodeAs(spec);
  }

  @Test
  void aWrongValueIsRefusedAtOnce() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MetricSpec.parse("dtw:window=2"))
        .withMessageContaining("from 0 to 1");
  }

  @Test
  void theDefaultGapFollowsTheMatrix() {
    MetricSpec usual = MetricSpec.parse("weighted-edit");
    MetricSpec spec = copy(usual.withMatrix(COSTS));
    assertThat(spec).isNotEqualTo(usual);
    assertThat(spec.matrix()).contains(COSTS);
    assertThat(spec.metricFor(DataType.SEQUENCE).distance("A", "")).isEqualTo(3);
    assertThat(spec.withMatrix(SubstitutionMatrix.mpam()).matrix()).isEmpty();
  }

  @Test
  void fittingFillsInTheEstimate() {
    MetricSpec asked = MetricSpec.parse("mahalanobis");
    MetricSpec fitted = MetricSpec.parse(asked.fittedTo(FLOATS, rows).toString());
    assertThat(asked.needsFit()).isTrue();
    assertThat(fitted.needsFit()).isFalse();
    assertThat(fitted.facts()).isEqualTo(asked.facts());
    assertThat(fitted.unfitted()).isEqualTo(asked).hasToString("mahalanobis");
    assertThat(fitted.fittedTo(DOUBLES, List.of())).isSameAs(fitted);
    assertThat(fitted.metricFor(FLOATS).distance(rows.get(0), rows.get(1)))
        .isEqualTo(Metrics.mahalanobisOf(FLOATS, rows).distance(rows.get(0), rows.get(1)));
    assertThatExceptionOfType(InvalidObjectException.class)
        .isThrownBy(
            () -> asked.fittedTo(DOUBLES, List.of(new double[] {1}, new double[] {Double.NaN})))
        .matches(fault -> fault.position() == 1);
  }

  @Test
  void fittingPartitionByPartitionGivesTheSameBits() {
    TrainingData<float[]> partitions =
        new TrainingData<>() {
          @Override
          public long size() {
            return rows.size();
          }

          @Override
          public float[] first() {
            return rows.getFirst();
          }

          @Override
          public <S extends Serializable> S fold(S start, Step<S, float[]> step) {
            S summary = start;
            for (int from = 0; from < rows.size(); from += 10) {
              summary =
                  TrainingData.of(rows.subList(from, from + 10)).fold(copy(summary), copy(step));
            }
            return summary;
          }
        };
    MetricSpec spec = MetricSpec.parse("mahalanobis");
    assertThat(spec.fittedTo(FLOATS, partitions)).isEqualTo(spec.fittedTo(FLOATS, rows));
  }

  @SuppressWarnings({"unchecked", "BanSerializableRead"})
  private static <V extends Serializable> V copy(V value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
      out.flush();
      return (V) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
