package io.sextant.spark.internal.measure;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.DeclaredBuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.internal.metric.sets.TokenTversky;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.metric.DeclaredMetric;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;

/**
 * A metric, or a function that may capture one, in Java's serial form. Built-in metrics are not
 * serialisable, so each is written as its identity and made again when it is read.
 */
public final class SerializedMetric<V> implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;

  private SerializedMetric(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Wraps {@code value}, or throws {@link IllegalArgumentException} if it cannot be serialised. */
  public static <V> SerializedMetric<V> of(V value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ReplacingStream(bytes)) {
      out.writeObject(value);
    } catch (NotSerializableException e) {
      throw new IllegalArgumentException(
          (e.getMessage() + " cannot be sent to the executors; make it Serializable,")
              + " and pass a lambda through SparkMetric.of",
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new SerializedMetric<>(bytes.toByteArray());
  }

  /** Returns a copy of the value. Spark gives a task's thread the loader of the user's jars. */
  @SuppressWarnings("unchecked") // The bytes were made of a V.
  public V open() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (ObjectInputStream in =
        new ClassLoaderObjectInputStream(loader, new ByteArrayInputStream(bytes))) {
      return (V) in.readObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("an executor lacks a class; pass its jar with --jars", e);
    }
  }

  private interface Remaker extends Supplier<Object>, Serializable {}

  /** Deserialises to the object that its maker returns. */
  private record Replacement(Remaker maker) implements Serializable {
    private Object readResolve() {
      return maker.get();
    }
  }

  private static final class ReplacingStream extends ObjectOutputStream {
    ReplacingStream(ByteArrayOutputStream bytes) throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) {
      return switch (object) {
        case DeclaredMetric<?> declared -> redeclared(declared);
        case DeclaredBuiltIn<?> declared -> redeclared(declared);
        case WeightedSum<?> sum -> sum;
        case TokenTversky<?> sets when sets.identity().type().isEmpty() ->
            tverskyOfSets(sets.weights().alpha(), sets.weights().beta());
        case BuiltIn<?> metric -> replacementOf(metric.identity());
        default -> object;
      };
    }
  }

  private static <T> Replacement redeclared(Metric<T> declared) {
    Metric<T> function = DeclaredBuiltIn.functionOf(declared);
    Set<Fact> facts = declared.facts();
    ToDoubleBiFunction<T, T> bound = declared.lowerBound().orElse(null);
    return new Replacement(
        () -> (bound == null ? function : function.withLowerBound(bound)).withFacts(facts));
  }

  private static Replacement tverskyOfSets(double alpha, double beta) {
    return new Replacement(() -> Metrics.tverskyOfSets(alpha, beta));
  }

  private static Replacement replacementOf(Identity identity) {
    return identity.spelling().equals(Identity.OF_SETS)
        ? new Replacement(Metrics::jaccardOfSets)
        : new Replacement(() -> SavedMetrics.restore(identity).orElseThrow());
  }
}
