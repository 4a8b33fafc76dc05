package io.sextant.cli.plugin;

import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import io.sextant.table.spec.CustomMetric;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleBiFunction;

/** The metric in a user's Java file. Whatever it throws is reported with the file's line. */
@SuppressWarnings("serial") // It is written as a Compiled.
public final class UserMetric implements Metric<Object>, Serializable {
  private static final Map<Class<?>, DataType<?>> TYPES =
      Map.of(
          String.class, DataType.TEXT,
          Bits.class, DataType.BITS,
          double[].class, VectorType.DOUBLES,
          float[].class, VectorType.FLOATS,
          byte[].class, VectorType.UNSIGNED_BYTES);

  private final Path file;
  private final Compiled compiled;
  private final DataType<?> type;
  private final Metric<Object> metric;
  private final Set<Fact> facts;
  private final Optional<ToDoubleBiFunction<Object, Object>> bound;

  /** The form that goes to Spark's executors, which need neither the file nor a compiler. */
  private record Compiled(UUID id, String file, Map<String, byte[]> classFiles)
      implements Serializable {
    /** Classes that each task loaded anew would be compiled to machine code anew. */
    private static final Map<UUID, UserMetric> LOADED = new ConcurrentHashMap<>();

    private Object readResolve() {
      return LOADED.computeIfAbsent(id, _ -> new UserMetric(this));
    }
  }

  /** Compiles the metric that {@code name} stands for, if it is that of a Java file. */
  @SuppressWarnings("unchecked") // It is only given objects of the type that it takes.
  public static Optional<CustomMetric<?>> named(String name) {
    if (!isFile(name)) {
      return Optional.empty();
    }
    UserMetric metric =
        new UserMetric(
            new Compiled(UUID.randomUUID(), name, SourceCompiler.compile(Path.of(name))));
    return Optional.of(new CustomMetric<>(metric, (DataType<Object>) metric.type));
  }

  /** Returns whether a metric's name is that of a Java file. */
  public static boolean isFile(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".java");
  }

  @SuppressWarnings("unchecked") // It is only given objects of the type that it takes.
  private UserMetric(Compiled compiled) {
    this.compiled = compiled;
    file = Path.of(compiled.file);
    Class<?> found = findMetric(file, compiled.classFiles);
    type = typeOf(file, found);
    try {
      Constructor<?> constructor = found.getDeclaredConstructor();
      constructor.setAccessible(true);
      metric = (Metric<Object>) constructor.newInstance();
      facts = Set.copyOf(metric.facts());
      bound = metric.lowerBound().map(given -> (a, b) -> run(() -> given.applyAsDouble(a, b)));
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw threw(file, Objects.requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException e) {
      throw new UserCodeException(
          file + ": " + found.getSimpleName() + " needs a constructor without parameters");
    } catch (RuntimeException e) {
      throw threw(file, e);
    }
  }

  private Object writeReplace() {
    return compiled;
  }

  private static Class<?> findMetric(Path file, Map<String, byte[]> classFiles) {
    List<Class<?>> found =
        SourceCompiler.load(classFiles).stream()
            .filter(Metric.class::isAssignableFrom)
            .filter(c -> c.getEnclosingClass() == null && !Modifier.isAbstract(c.getModifiers()))
            .toList();
    if (found.size() != 1) {
      throw new UserCodeException(
          file
              + ": exactly one top-level class must implement io.sextant.metric.Metric, but "
              + (found.isEmpty() ? "none does" : found.size() + " do"));
    }
    return found.getFirst();
  }

  /** Goes by the method, since the type argument may come through any chain of supertypes. */
  private static DataType<?> typeOf(Path file, Class<?> found) {
    List<Method> methods =
        Arrays.stream(found.getMethods())
            .filter(m -> m.getName().equals("distance") && m.getParameterCount() == 2)
            .filter(m -> TYPES.containsKey(m.getParameterTypes()[0]))
            .toList();
    if (methods.size() != 1) {
      throw new UserCodeException(
          file
              + ": the class must be a Metric of String, double[], float[], byte[] or Bits, with"
              + " no public distance(a, b) for another of these");
    }
    return Objects.requireNonNull(TYPES.get(methods.getFirst().getParameterTypes()[0]));
  }

  private static UserCodeException threw(Path file, Throwable fault) {
    String line =
        Arrays.stream(fault.getStackTrace())
            .filter(frame -> String.valueOf(file.getFileName()).equals(frame.getFileName()))
            .findFirst()
            .map(frame -> ", line " + frame.getLineNumber())
            .orElse("");
    String remedy =
        fault instanceof StackOverflowError
            ? ". Fix its recursion, or " + UserCodeException.MORE_STACK
            : "";
    return new UserCodeException(
        file + line + ": the metric threw " + fault.toString().replaceAll("\\R", " ") + remedy);
  }

  @Override
  public double distance(Object a, Object b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(Object a, Object b, double limit) {
    return run(() ->
        limit == Double.POSITIVE_INFINITY ? metric.distance(a, b) : metric.distance(a, b, limit));
  }

  @Override
  public Optional<ToDoubleBiFunction<Object, Object>> lowerBound() {
    return bound;
  }

  private double run(DoubleSupplier code) {
    try {
      return code.getAsDouble();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw threw(file, e);
    }
  }

  @Override
  public Set<Fact> facts() {
    return facts;
  }
}
