package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.TrainingData;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cosine distance between texts' TF-IDF vectors, under weights that never change. */
public final class TfIdf implements BuiltIn<String> {
  public static final String NAME = "tfidf";

  private static final int LONGEST_GRAM = 64;

  private final int q;
  private final TermWeights weights;

  /** Takes runs of {@code q} code points as terms, or words if that is 0. */
  public TfIdf(double q, TermWeights weights) {
    if (!(q >= 0 && q <= LONGEST_GRAM && q == Math.rint(q))) {
      throw new IllegalArgumentException(
          "tfidf's q must be a whole number from 1 to " + LONGEST_GRAM + ", or 0 for words");
    }
    this.q = (int) q;
    this.weights = weights;
  }

  public TermWeights weights() {
    return weights;
  }

  public TfIdf fittedTo(TrainingData<String> texts) {
    return new TfIdf(q, TermWeights.fit(q, texts));
  }

  public TfIdf fittedTo(Stream<String> texts) {
    return new TfIdf(q, TermWeights.fit(q, texts));
  }

  /** Returns this with the weights that {@code saved} holds, if it is any TF-IDF's identity. */
  public TfIdf fittedAs(Identity saved) {
    return !saved.spelling().startsWith(NAME) || saved.square().equals(weights.saved())
        ? this
        : new TfIdf(q, TermWeights.of(saved.square()));
  }

  TermCounter newCounter(ToIntFunction<String> unseenNumbers) {
    return new TermCounter(q, weights, unseenNumbers);
  }

  @Override
  public double distance(String a, String b) {
    TermTable unseen = new TermTable(0);
    TermCounter counter = newCounter(term -> unseen.add(term, 0, term.length()));
    TermVector first = new TermVector();
    TermVector second = new TermVector();
    counter.read(a, first);
    counter.read(b, second);
    // The first text's numbers rise throughout. So do the second's, but for those new to it.
    int last = first.terms[first.size - 1];
    double dot = 0;
    for (int i = 0, j = 0; j < second.size; j++) {
      int term = second.terms[j];
      if (term <= last) {
        while (first.terms[i] < term) {
          i++;
        }
        dot += first.terms[i] == term ? first.values[i] * second.values[j] : 0;
      }
    }
    return SparseDistance.COSINE.ofProduct(dot, first.square, second.square);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
  }

  /**
   * Two texts' rarest common term is one where each has a part, on that term and commoner ones,
   * whose share of its length reaches their cosine.
   */
  @Override
  public Optional<Signatures<String>> signatures(
      List<String> sample, double radius, boolean oneWay) {
    double least = SparseDistance.COSINE.leastCosine(1, 1, radius);
    TermCounter counter = newCounter(term -> term.hashCode() >>> 2);
    TermVector vector = new TermVector();
    Signatures<String> prefixes =
        (text, keys, probes) -> {
          counter.read(text, vector);
          double tail = 0;
          for (int i = 0; i < vector.size; i++) {
            tail += vector.values[i] * vector.values[i];
            if (tail >= least * least * vector.square) {
              keys.add(vector.terms[i]);
              probes.add(vector.terms[i]);
            }
          }
        };
    return least > 0 ? Optional.of(prefixes) : Optional.empty();
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return TfIdfStore.pack(this, items, workers);
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return TfIdfStore.open(this, in, codec);
  }

  @Override
  public Identity identity() {
    return Identity.named(NAME, DataType.TEXT).with("q", q).with(weights.saved());
  }
}
