package io.sextant.embed;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** Any body under sound checksums loads and transforms, or is refused. */
class ModelFuzzTest {
  private record Space<T>(Metric<T> metric, DataType<T> type, List<T> objects) {
    Stream<byte[]> bodies() {
      return Arrays.stream(Method.values())
          .filter(method -> method.appliesTo(metric))
          .map(method ->
              SavedModel.body(
                  method.fit(objects, metric, Fit.to(2)), Codec.of(type), Map.of("a", "b")));
    }

    void use(SavedModel model) {
      try {
        var _ = model.load(metric, Codec.of(type)).transform(objects.getLast());
      } catch (ModelException | InvalidObjectException | MetricViolationException refusal) {
        // As documented. The last two say that the object does not go with the references.
      }
    }
  }

  private static final List<Space<?>> SPACES =
      List.of(
          new Space<>(Metrics.euclidean(), VectorType.DOUBLES, Examples.vectors(4, 2, 3)),
          new Space<>(Metrics.levenshtein(), DataType.TEXT, List.of("a", "bcd", "cb")),
          new Space<>(
              Metrics.bitHamming(), DataType.BITS, List.of(Bits.ofHex("0f"), Bits.ofHex("31"))),
          new Space<>(
              Metrics.sum(List.of(Part.ofField(1, 0, Metrics.levenshtein()))),
              DataType.FIELDS,
              List.of(List.of("a"), List.of("bc"))),
          new Space<>(
              Metrics.precomputed(),
              DataType.DISTANCES,
              List.of(
                  DistanceRow.member(0, new double[] {0, 1}),
                  DistanceRow.member(1, new double[] {1, 0}))));

  static Stream<byte[]> seeds() {
    return SPACES.stream().flatMap(Space::bodies);
  }

  @MethodSource("seeds")
  @Timeout(60) // The first input also waits for Jazzer to instrument the classes.
  @FuzzTest
  void body(byte[] body) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ModelEnvelope.write(body, file);
    try {
      SavedModel model = Models.read(new ByteArrayInputStream(file.toByteArray()), Path.of("m"));
      SPACES.forEach(space -> space.use(model));
    } catch (ModelException refusal) {
      // As documented.
    }
  }
}
