package io.sextant.internal.metric.scalar;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The days, with their fraction, between two {@linkplain IsoTimes dates or timestamps}. */
public record Days() implements BuiltIn<String>, ScalarStore.Scale {
  private static final double MICROS_PER_DAY = 86_400e6;

  /** A point of the year 9999 is rounded by less than a third of this many days. */
  private static final DistanceTransform ROUNDING = new DistanceTransform.Linear(1, 2e-9);

  @Override
  public double distance(String a, String b) {
    return between(numberOf(a), numberOf(b));
  }

  @Override
  public long numberOf(String text) {
    return IsoTimes.micros(text);
  }

  @Override
  public double between(long a, long b) {
    return Math.abs(a - b) / MICROS_PER_DAY;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    return Identity.named("days", DataType.TEXT);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return ScalarStore.pack(this, items, workers);
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return ScalarStore.open(this, in);
  }

  @Override
  public Optional<Points<String>> points(ScalarStore store) {
    return Optional.of(new TimeLine(store));
  }

  /** Each time as its days since 1970. */
  private record TimeLine(ScalarStore store) implements Points<String> {
    @Override
    public int dimensions() {
      return 1;
    }

    @Override
    public long rowBytes() {
      return Long.BYTES;
    }

    @Override
    public Optional<DistanceTransform> transform() {
      return Optional.of(ROUNDING);
    }

    @Override
    public Reader<String> newReader() {
      double[] point = new double[1];
      return new Reader<>() {
        @Override
        public double[] readRow(int row) {
          point[0] = store.number(row) / MICROS_PER_DAY;
          return point;
        }

        @Override
        public double[] readQuery(String query) {
          point[0] = IsoTimes.micros(query) / MICROS_PER_DAY;
          return point;
        }
      };
    }
  }
}
