package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.metric.sets.Jaccard;
import io.sextant.internal.metric.text.TextTokens;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Jaccard distance on shingles: a text's runs of so many words, or all its words if it has fewer.
 */
public final class Shingles implements BuiltIn<String> {
  private static final int MOST_WORDS = 64;

  private final int words;

  /** The same distance, with a string for each shingle, which is too large to store. */
  private final Jaccard<String> plain;

  private Shingles(int words) {
    this.words = words;
    plain = Jaccard.ofTokens(Jaccard.ofWords().identity().with("words", words), this::spell);
  }

  /** Returns the distance on runs of {@code words}, which for 1 is that on the words themselves. */
  public static BuiltIn<String> of(double words) {
    if (!(words >= 1 && words <= MOST_WORDS && words == Math.rint(words))) {
      throw new IllegalArgumentException(
          "jaccard's words must be a whole number from 1 to " + MOST_WORDS);
    }
    return words == 1 ? Jaccard.ofWords() : new Shingles((int) words);
  }

  private List<String> spell(String text) {
    List<String> all = TextTokens.words(text);
    int length = Math.min(words, all.size());
    List<String> shingles = new ArrayList<>();
    for (int start = 0; start + length <= all.size(); start++) {
      shingles.add(String.join(" ", all.subList(start, start + length)));
    }
    return shingles;
  }

  @Override
  public double distance(String a, String b) {
    return plain.distance(a, b);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return plain.facts();
  }

  @Override
  public Optional<Signatures<String>> signatures(
      List<String> sample, double radius, boolean oneWay) {
    return plain.signatures(sample, radius, oneWay);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    return ShingleStore.pack(words, items, workers);
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return ShingleStore.open(words, in, codec);
  }

  @Override
  public Identity identity() {
    return plain.identity();
  }
}
