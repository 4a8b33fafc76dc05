package io.sextant.internal.metric.strand;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.DeclaredBuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.dna.Bases;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The least distance from any of a query's {@linkplain Bases#strands strands}. Objects are stored,
 * filtered and saved just as under the metric of one strand, so one saved index serves both.
 */
public record BothStrands(BuiltIn<String> oneStrand) implements BuiltIn<String> {
  /** Comes before the spelling of the metric of one strand. */
  private static final String PREFIX = "both strands of ";

  /** Metrics whose texts are no sequences, or whose weights are fitted to one strand. */
  private static final Set<String> OF_OTHER_TEXTS = Set.of("tree-edit", "days", "tfidf");

  /** Returns a metric on both strands, or refuses one that does not compare sequences. */
  @SuppressWarnings("unchecked") // A built-in metric's identity names the type that it measures.
  public static BothStrands of(Metric<?> metric) {
    if (metric instanceof BothStrands both) {
      return both;
    }
    Identity identity = Identity.of(metric);
    if (metric instanceof BuiltIn<?> builtIn
        && identity.type().equals(DataType.TEXT.toString())
        && identity.promises().isEmpty()
        && !OF_OTHER_TEXTS.contains(identity.spelling().split(":", 2)[0])) {
      return new BothStrands((BuiltIn<String>) builtIn);
    }
    throw new IllegalArgumentException(
        "both strands need a built-in metric on sequences, such as levenshtein, not " + identity);
  }

  /** Returns the identity of the metric of one strand, if {@code identity} is of both. */
  public static Optional<Identity> oneStrandOf(Identity identity) {
    return Optional.of(identity)
        .filter(both -> both.spelling().startsWith(PREFIX))
        .map(both -> spelled(both, both.spelling().substring(PREFIX.length())));
  }

  private static Identity spelled(Identity like, String spelling) {
    return new Identity(
        spelling, like.type(), like.codec(), like.promises(), like.square(), like.terms());
  }

  @Override
  public BuiltIn<String> asSaved() {
    return oneStrand;
  }

  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    Bases.check(b);
    List<String> strands = Bases.strands(a);
    double least = Double.POSITIVE_INFINITY;
    for (int strand = 0; strand < strands.size(); strand++) {
      try {
        least = Math.min(least, oneStrand.distance(strands.get(strand), b, Math.min(limit, least)));
      } catch (InvalidObjectException e) {
        Bases.allowRefusal(strand, e);
      }
    }
    return least;
  }

  /**
   * A query that mixes T and U, or a matrix that costs complements differently, breaks symmetry.
   */
  @Override
  public Set<Fact> facts() {
    Set<Fact> facts = new HashSet<>(oneStrand.facts());
    facts.removeAll(Set.of(Fact.TRIANGLE_INEQUALITY, Fact.EMBEDS_IN_HILBERT_SPACE));
    return Set.copyOf(facts);
  }

  /** A user's promise is about this distance, and the store's filters know of one strand. */
  @Override
  public Metric<String> withFacts(Set<Fact> facts) {
    return facts.equals(facts()) ? this : DeclaredBuiltIn.called(this, facts, lowerBound());
  }

  @Override
  public Metric<String> withLowerBound(ToDoubleBiFunction<String, String> bound) {
    return DeclaredBuiltIn.called(this, facts(), Optional.of(bound));
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    for (int row = 0; row < items.size(); row++) {
      try {
        Bases.check(items.get(row));
      } catch (InvalidObjectException e) {
        throw e.at("item", row);
      }
    }
    return new StrandStore(oneStrand.pack(items, workers));
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return new StrandStore(oneStrand.open(in, codec));
  }

  @Override
  public Identity identity() {
    Identity one = oneStrand.identity();
    return spelled(one, PREFIX + one.spelling());
  }

  /** The keys of one strand would lose the pairs of the other. */
  @Override
  public Optional<Signatures<String>> signatures(
      List<String> sample, double radius, boolean oneWay) {
    return Optional.empty();
  }

  @Override
  public long shape(String object) {
    return oneStrand.shape(object);
  }
}
