package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** A user's own objects, kept as they are and measured by the user's own function. */
public final class HeapStore<T> implements Store<T> {
  private final List<? extends T> items;
  private final Metric<T> metric;
  private final Metric<T> function;
  private final boolean threadSafe;
  private final boolean whole;

  /** Keeps {@code items}, which nobody may change. */
  public HeapStore(List<? extends T> items, Metric<T> metric) {
    this.items = items;
    this.metric = metric;
    function = DeclaredBuiltIn.functionOf(metric);
    threadSafe = metric.facts().contains(Fact.THREAD_SAFE);
    whole = metric.facts().contains(Fact.WHOLE_NUMBERS);
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public T get(int row) {
    return items.get(row);
  }

  @Override
  public Scorer<T> newScorer() {
    return new Scorer<>() {
      private @Nullable T query;

      @Override
      public void bind(T query) {
        this.query = query;
      }

      @Override
      public T get(int row) {
        return items.get(row);
      }

      @Override
      public double distance(int row, double limit) {
        return checkedDistance(Objects.requireNonNull(query), items.get(row), limit);
      }
    };
  }

  private double checkedDistance(T query, T item, double limit) {
    double distance;
    if (threadSafe) {
      distance = call(query, item, limit);
    } else {
      // The function is the lock, since several indexes may share it.
      synchronized (function) {
        distance = call(query, item, limit);
      }
    }
    if (!(distance >= 0)) {
      throw Violations.notADistance(query, item, distance);
    }
    if (whole && distance <= limit && distance != Math.rint(distance)) {
      throw Violations.notWhole(query, item, distance);
    }
    return distance;
  }

  private double call(T query, T item, double limit) {
    return limit == Double.POSITIVE_INFINITY
        ? function.distance(query, item)
        : function.distance(query, item, limit);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    List<T> selected = new ArrayList<>(rows.length);
    for (int row : rows) {
      selected.add(items.get(row));
    }
    return new HeapStore<>(selected, metric);
  }

  @Override
  public long hash(int row) {
    return Arrays.deepHashCode(new Object[] {items.get(row)});
  }

  @Override
  public boolean same(int row, int other) {
    return Objects.deepEquals(items.get(row), items.get(other));
  }

  @Override
  public long bytes() {
    return (long) items.size() * Integer.BYTES;
  }

  @Override
  public Optional<Bounds<T>> bounds() {
    return metric.lowerBound().map(bound -> new UserBounds<>(items, guarded(bound), whole, null));
  }

  /** Takes the distance's lock, since a bound may share its scratch space. */
  private ToDoubleBiFunction<T, T> guarded(ToDoubleBiFunction<T, T> bound) {
    if (threadSafe) {
      return bound;
    }
    return (a, b) -> {
      synchronized (function) {
        return bound.applyAsDouble(a, b);
      }
    };
  }

  @Override
  public void save(Saver out, @Nullable Codec<T> codec) {
    EncodedObjects.save(items, codec, out);
  }
}
