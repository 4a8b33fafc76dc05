package io.sextant.internal.metric.sets;

import io.sextant.internal.metric.EncodedObjects;
import io.sextant.internal.metric.Features;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Vocabulary;
import io.sextant.metric.Codec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The number of each token that some row has. */
sealed interface TokenNumbers {
  /**
   * The classes whose objects are equal exactly when their texts are. Files name them by position.
   */
  List<Class<?>> TEXTUAL = List.of(String.class, Integer.class, Long.class);

  int count();

  /** Returns a token's number, or {@link Features.Reader#UNSEEN}. */
  int find(Object token);

  long bytes();

  void save(Saver out, Codec<Object> codec);

  /** Packs numbers that count up from 0. */
  static TokenNumbers of(Map<Object, Integer> numbers, Workers workers) {
    Object[] tokens = new Object[numbers.size()];
    numbers.forEach((token, number) -> tokens[number] = token);
    for (int kind = 0; kind < TEXTUAL.size(); kind++) {
      if (Arrays.stream(tokens).allMatch(TEXTUAL.get(kind)::isInstance)) {
        return new Textual(
            kind, Vocabulary.of(Arrays.stream(tokens).map(Object::toString).toList(), workers));
      }
    }
    return new Hashed(Arrays.asList(tokens), numbers);
  }

  static TokenNumbers open(Loader in, Codec<Object> codec) {
    int kind = in.readInt(Hashed.KIND, TEXTUAL.size() - 1);
    return kind == Hashed.KIND
        ? new Hashed(EncodedObjects.open(in, codec), null)
        : new Textual(kind, Vocabulary.open(in));
  }

  /** Tokens of one of the {@link #TEXTUAL} classes, which are looked up without decoding. */
  record Textual(int kind, Vocabulary words) implements TokenNumbers {
    @Override
    public int count() {
      return words.size();
    }

    @Override
    public int find(Object token) {
      int number =
          TEXTUAL.get(kind).isInstance(token)
              ? words.find(String.valueOf(token))
              : Vocabulary.ABSENT;
      return number == Vocabulary.ABSENT ? Features.Reader.UNSEEN : number;
    }

    @Override
    public long bytes() {
      return words.bytes();
    }

    @Override
    public void save(Saver out, Codec<Object> codec) {
      out.writeInt(kind);
      words.save(out);
    }
  }

  /**
   * Any other tokens. Only their own methods can tell which are equal, and a hash code may differ
   * in the next process, so saved ones are all decoded for the first query.
   */
  final class Hashed implements TokenNumbers {
    private static final int KIND = -1;

    /** A rough size of an entry in a hash map, with a small key. */
    private static final int ENTRY_BYTES = 100;

    private final List<Object> tokens;
    private volatile @Nullable Map<Object, Integer> numbers;

    private Hashed(List<Object> tokens, @Nullable Map<Object, Integer> numbers) {
      this.tokens = tokens;
      this.numbers = numbers;
    }

    @Override
    public int count() {
      return tokens.size();
    }

    @Override
    public int find(Object token) {
      Map<Object, Integer> known = numbers;
      if (known == null) {
        known = HashMap.newHashMap(count());
        for (int number = 0; number < count(); number++) {
          known.put(tokens.get(number), number);
        }
        numbers = known;
      }
      return known.getOrDefault(token, Features.Reader.UNSEEN);
    }

    @Override
    public long bytes() {
      return (long) ENTRY_BYTES * count();
    }

    @Override
    public void save(Saver out, Codec<Object> codec) {
      out.writeInt(KIND);
      EncodedObjects.save(tokens, codec, out);
    }
  }
}
