package io.sextant.spark.internal.layout;

import io.sextant.internal.distributed.KeySigner;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Hashes the metric's signatures to cells. Each task fits them to the same sample.
 *
 * @param sample encoded objects
 */
public record KeyLayout<T>(
    PortableMetric<T> measure, List<byte[]> sample, double radius, boolean oneWay, int cells)
    implements Layout {

  /** Returns the layout, if the metric has signatures for the radius. */
  public static <T> Optional<Layout> of(
      PortableMetric<T> measure, List<byte[]> sample, double radius, boolean oneWay, int cells) {
    KeyLayout<T> layout = new KeyLayout<>(measure, List.copyOf(sample), radius, oneWay, cells);
    return layout.signer().map(_ -> layout);
  }

  private Optional<KeySigner<T>> signer() {
    return KeySigner.fit(
        measure.metric(), sample.stream().map(measure::decode).toList(), radius, oneWay);
  }

  @Override
  public Strategy strategy() {
    return Strategy.KEYS;
  }

  @Override
  public boolean overlaps() {
    return true;
  }

  @Override
  public Router newRouter() {
    KeySigner<T> signer = signer().orElseThrow();
    return (object, same, _, out) -> {
      long group = Partitioning.scramble(Arrays.hashCode(same));
      signer.sign(
          measure.decode(object),
          key -> out.addHome(Partitioning.partOf(group + key, cells)),
          probe -> out.addProbe(Partitioning.partOf(group + probe, cells)));
    };
  }
}
