package io.sextant.spark.internal.layout;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Hashes the metric's {@link Signatures} to cells. Each task fits them to the same sample.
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
    return layout.signatures().map(_ -> layout);
  }

  private Optional<Signatures<T>> signatures() {
    return measure.metric() instanceof BuiltIn<T> builtIn && radius < Double.POSITIVE_INFINITY
        ? builtIn.signatures(sample.stream().map(measure::decode).toList(), radius, oneWay)
        : Optional.empty();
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
    Signatures<T> signatures = signatures().orElseThrow();
    KeyList keys = new KeyList(Integer.MAX_VALUE);
    KeyList probes = new KeyList(Integer.MAX_VALUE);
    return (object, same, _, out) -> {
      keys.clear();
      probes.clear();
      signatures.sign(measure.decode(object), keys, probes);
      long group = Partitioning.scramble(Arrays.hashCode(same));
      for (int i = 0; i < keys.size(); i++) {
        out.addHome(Partitioning.partOf(group + keys.key(i), cells));
      }
      for (int i = 0; i < probes.size(); i++) {
        out.askIn(Partitioning.partOf(group + probes.key(i), cells));
      }
    };
  }
}
