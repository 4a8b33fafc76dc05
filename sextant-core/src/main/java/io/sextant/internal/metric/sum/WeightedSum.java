package io.sextant.internal.metric.sum;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.EncodedObjects;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Part;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sum, from the first part to the last, of each part's weight times its distance. */
public record WeightedSum<T>(List<Part<T, ?>> parts) implements BuiltIn<T>, Serializable {
  /** The parameter that ends the spelling of an optional part's identity. */
  public static final String IF_MISSING = "if-missing";

  public WeightedSum {
    parts = List.copyOf(parts);
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("a sum needs at least one part");
    }
  }

  /** Turns a metric into another on the same objects. */
  public interface Mapping {
    <P> Metric<P> apply(Metric<P> metric);
  }

  /** Returns the same sum with each part's metric mapped. */
  public WeightedSum<T> mapMetrics(Mapping mapping) {
    return new WeightedSum<>(parts.stream().<Part<T, ?>>map(part -> map(part, mapping)).toList());
  }

  private static <T, P> Part<T, P> map(Part<T, P> part, Mapping mapping) {
    return new Part<>(part.weight(), part.getter(), mapping.apply(part.metric()), part.ifMissing());
  }

  @Override
  public double distance(T a, T b) {
    double sum = 0;
    boolean shareAPart = false;
    for (Part<T, ?> part : parts) {
      boolean missing = part.isMissingFrom(a) || part.isMissingFrom(b);
      sum += part.weight() * (missing ? part.ifMissing() : distance(part, a, b));
      shareAPart |= !missing;
    }
    return shareAPart ? sum : Double.POSITIVE_INFINITY;
  }

  private static <T, P> double distance(Part<T, P> part, T a, T b) {
    return part.metric().distance(part.getter().apply(a), part.getter().apply(b));
  }

  @Override
  public Set<Fact> facts() {
    // Only facts that are known to survive a sum are listed; embedding in a space does not.
    Set<Fact> facts = EnumSet.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
    for (Part<T, ?> part : parts) {
      facts.retainAll(part.metric().facts());
      if (part.weight() != Math.rint(part.weight())) {
        facts.remove(Fact.WHOLE_NUMBERS);
      }
      if (part.isOptional()) {
        // An object that lacks a part is near all others in it, and not at 0 from itself.
        facts.retainAll(Set.of(Fact.THREAD_SAFE));
      }
    }
    return Set.copyOf(facts);
  }

  @Override
  public boolean symmetric() {
    return BuiltIn.super.symmetric()
        || parts.stream()
            .allMatch(part -> part.metric() instanceof BuiltIn<?> own && own.symmetric());
  }

  @Override
  public long shape(T object) {
    long shape = 0;
    for (Part<T, ?> part : parts) {
      // A large odd factor keeps different lists of small numbers apart.
      shape = shape * 0x9E3779B97F4A7C15L + shape(part, object);
    }
    return shape;
  }

  private static <T, P> long shape(Part<T, P> part, T object) {
    return part.isOptional() ? 0 : BuiltIn.shapeOf(part.metric(), part.getter().apply(object));
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    List<SumStore.Term<T, ?>> terms = new ArrayList<>();
    for (Part<T, ?> part : parts) {
      terms.add(SumStore.Term.pack(part, items, workers.silent()));
    }
    return new SumStore<>(items, terms, ofFields());
  }

  @Override
  public boolean mergesUnasked() {
    return ofFields();
  }

  private boolean ofFields() {
    return parts.stream().allMatch(part -> part.field() >= 0);
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    List<T> items = EncodedObjects.open(in, codec);
    List<SumStore.Term<T, ?>> terms = new ArrayList<>();
    for (Part<T, ?> part : parts) {
      terms.add(SumStore.Term.open(part, items, in));
    }
    return new SumStore<>(items, terms, ofFields());
  }

  @Override
  public Identity identity() {
    List<Identity.Term> terms = new ArrayList<>();
    for (Part<T, ?> part : parts) {
      Identity own = Identity.of(part.metric());
      terms.add(
          new Identity.Term(
              part.weight(),
              part.field(),
              part.isOptional() ? own.with(IF_MISSING, part.ifMissing()) : own));
    }
    return Identity.ofSum(List.copyOf(terms));
  }
}
