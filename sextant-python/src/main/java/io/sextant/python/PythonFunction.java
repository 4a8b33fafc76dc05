package io.sextant.python;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import io.sextant.table.Sextant;
import io.sextant.table.spec.CustomMetric;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A distance that a Python function computes. The objects stay in Python, and Java knows each by a
 * number, as a vector of one coordinate.
 *
 * <p>Calls go straight through CPython's stable C API. A JPype proxy takes several times as long,
 * and a ctypes callback swallows a {@code KeyboardInterrupt} that arrives as it is entered.
 */
public final class PythonFunction implements Metric<double[]> {
  /** Unwinds a job whose function raised. It owns the exception, until Python restores it. */
  private static final class Raised extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long[] exception;

    Raised(long[] exception) {
      super("the Python function raised an exception", null, false, false);
      this.exception = exception;
    }
  }

  private static final Linker LINKER = Linker.nativeLinker();

  // Constant handles are compiled into their caller. Each takes the C function's address first.
  private static final MethodHandle ENSURE = handle(FunctionDescriptor.of(JAVA_INT));
  private static final MethodHandle RELEASE = handle(FunctionDescriptor.ofVoid(JAVA_INT));
  private static final MethodHandle CALL =
      handle(
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_LONG),
          Linker.Option.firstVariadicArg(2));
  private static final MethodHandle AS_DOUBLE =
      handle(FunctionDescriptor.of(JAVA_DOUBLE, JAVA_LONG));
  private static final MethodHandle DECREF = handle(FunctionDescriptor.ofVoid(JAVA_LONG));
  private static final MethodHandle FETCH =
      handle(FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, ADDRESS));

  private static final MemorySegment TWO_LONGS = Arena.global().allocateFrom("LL");

  private final long callable;
  private final MemorySegment ensure;
  private final MemorySegment release;
  private final MemorySegment call;
  private final MemorySegment asDouble;
  private final MemorySegment decref;
  private final MemorySegment fetch;

  private PythonFunction(long callable, ToLongFunction<String> symbols) {
    this.callable = callable;
    ensure = MemorySegment.ofAddress(symbols.applyAsLong("PyGILState_Ensure"));
    release = MemorySegment.ofAddress(symbols.applyAsLong("PyGILState_Release"));
    call = MemorySegment.ofAddress(symbols.applyAsLong("PyObject_CallFunction"));
    asDouble = MemorySegment.ofAddress(symbols.applyAsLong("PyFloat_AsDouble"));
    decref = MemorySegment.ofAddress(symbols.applyAsLong("Py_DecRef"));
    fetch = MemorySegment.ofAddress(symbols.applyAsLong("PyErr_Fetch"));
  }

  @SuppressWarnings("restricted") // The launchers enable native access.
  private static MethodHandle handle(FunctionDescriptor signature, Linker.Option... options) {
    return LINKER.downcallHandle(signature, options);
  }

  /**
   * Returns commands for which {@code name} is a Python function from two objects' numbers to a
   * {@code float}. Python keeps the function alive for as long as any job can call it.
   *
   * @param distance the function's address
   * @param lowerBound that of its lower bound, or 0
   * @param promises names of {@link Fact}s
   * @param symbols gives the address of a function of the C API
   */
  public static Sextant addTo(
      Sextant commands,
      String name,
      long distance,
      long lowerBound,
      String[] promises,
      ToLongFunction<String> symbols) {
    Set<Fact> facts = EnumSet.of(Fact.COSTLY);
    for (String promise : promises) {
      facts.add(Fact.valueOf(promise));
    }
    Metric<double[]> metric = new PythonFunction(distance, symbols).withFacts(facts);
    if (lowerBound != 0) {
      metric = metric.withLowerBound(new PythonFunction(lowerBound, symbols)::distance);
    }
    Optional<CustomMetric<?>> custom = Optional.of(new CustomMetric<>(metric, VectorType.DOUBLES));
    return commands.withCustomMetrics(asked -> asked.equals(name) ? custom : Optional.empty());
  }

  /**
   * Returns the arguments for {@code PyErr_Restore}, which may be used once, if a Python function
   * is what ended a job.
   */
  public static long @Nullable [] exceptionIn(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof Raised raised) {
        return raised.exception;
      }
    }
    return null;
  }

  @Override
  public double distance(double[] a, double[] b) {
    try {
      int state = (int) ENSURE.invokeExact(ensure);
      try {
        return callHoldingGil((long) a[0], (long) b[0]);
      } finally {
        RELEASE.invokeExact(release, state);
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("C throws no checked exception", e);
    }
  }

  private double callHoldingGil(long a, long b) throws Throwable {
    long result = (long) CALL.invokeExact(call, callable, TWO_LONGS, a, b);
    if (result == 0) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment out = arena.allocate(JAVA_LONG, 3);
        FETCH.invokeExact(fetch, out, out.asSlice(Long.BYTES), out.asSlice(2 * Long.BYTES));
        throw new Raised(out.toArray(JAVA_LONG));
      }
    }
    double distance = (double) AS_DOUBLE.invokeExact(asDouble, result);
    DECREF.invokeExact(decref, result);
    return distance;
  }
}
