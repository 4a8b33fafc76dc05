package io.sextant.internal.metric.scalar;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.PrefixSignatures;
import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Vocabulary;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** 0 for texts that are equal in their composed form, and otherwise 1. */
public record Exact() implements BuiltIn<String> {
  @Override
  public double distance(String a, String b) {
    return Alphabet.composed(a).equals(Alphabet.composed(b)) ? 0 : 1;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    return Identity.named("exact", DataType.TEXT);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    List<String> distinct = items.stream().map(Alphabet::composed).distinct().toList();
    return ScalarStore.pack(new Labels(Vocabulary.of(distinct, workers)), items, workers);
  }

  @Override
  public Store<String> open(Loader in, @Nullable Codec<String> codec) {
    return ScalarStore.open(new Labels(Vocabulary.open(in)), in);
  }

  @Override
  public Optional<Signatures<String>> signatures(
      List<String> sample, double radius, boolean oneWay) {
    return PrefixSignatures.fit(
        sample,
        radius,
        oneWay,
        text -> new int[] {Alphabet.composed(text).hashCode()},
        (_, _, shared) -> 1 - shared);
  }

  /** Numbers the distinct texts. */
  private record Labels(Vocabulary vocabulary) implements ScalarStore.Scale {
    @Override
    public long numberOf(String text) {
      return vocabulary.find(Alphabet.composed(text));
    }

    @Override
    public double between(long a, long b) {
      return a == b ? 0 : 1;
    }

    @Override
    public Optional<Features<String>> features(ScalarStore store) {
      return Optional.of(new OneFeature(this, store));
    }

    @Override
    public void save(Saver out) {
      vocabulary.save(out);
    }

    @Override
    public long bytes() {
      return vocabulary.bytes();
    }
  }

  /** A text's number is its only feature. */
  private record OneFeature(Labels labels, ScalarStore store) implements Features<String> {
    @Override
    public int count() {
      return labels.vocabulary.size();
    }

    @Override
    public int size(int row) {
      return 1;
    }

    @Override
    public double bound(int querySize, int rowSize, int shared) {
      return 1 - shared;
    }

    @Override
    public boolean exact() {
      return true;
    }

    @Override
    public Reader<String> newReader() {
      int[] feature = new int[1];
      return new Reader<>() {
        @Override
        public int readRow(int row) {
          feature[0] = (int) store.number(row);
          return 1;
        }

        @Override
        public int readQuery(String query) {
          int number = (int) labels.numberOf(query);
          feature[0] = number == Vocabulary.ABSENT ? UNSEEN : number;
          return 1;
        }

        @Override
        public int[] features() {
          return feature;
        }
      };
    }
  }
}
