package io.sextant.internal.metric.sets;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.key.PrefixSignatures.Overlap;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each object as the numbers of its distinct tokens, which are its features. */
record TokenSets<T>(Jaccard<T> metric, TokenNumbers vocabulary, Sequences sets, Overlap overlap)
    implements Features<T> {
  private static final int PART_ROWS = 4096;

  TokenSets(Jaccard<T> metric, TokenNumbers vocabulary, Sequences sets) {
    this(metric, vocabulary, sets, Jaccard::fromSizes);
  }

  /** Returns the same sets under another distance. */
  TokenSets<T> under(Overlap other) {
    return new TokenSets<>(metric, vocabulary, sets, other);
  }

  /**
   * Each part of the rows numbers its own tokens, so that only its vocabulary is merged in turn.
   */
  static <T> TokenSets<T> pack(Jaccard<T> metric, List<? extends T> items, Workers workers) {
    int[] sizes = new int[items.size()];
    TokenPart[] parts = new TokenPart[Math.ceilDiv(sizes.length, PART_ROWS)];
    Map<Object, Integer> vocabulary = new HashMap<>();
    long[] total = {0};
    workers.<TokenPart>inOrder(
        "cutting into tokens",
        parts.length,
        () ->
            index -> {
              TokenPart part = new TokenPart();
              int first = index * PART_ROWS;
              for (int row = first; row < sizes.length && row - first < PART_ROWS; row++) {
                sizes[row] = part.add(metric.tokens(items.get(row)));
              }
              return part;
            },
        (part, index) -> {
          parts[index] = part.renumberedBy(vocabulary);
          total[0] += part.size;
        });
    Numbers.Writer numbers = new Numbers.Writer(total[0], vocabulary.size());
    for (TokenPart part : parts) {
      for (int i = 0; i < part.size; i++) {
        numbers.add(part.numbers[i]);
      }
    }
    return new TokenSets<>(
        metric,
        TokenNumbers.of(vocabulary, workers),
        Sequences.of(sizes, numbers.finish(), workers));
  }

  /** Some rows' tokens, end to end. */
  private static final class TokenPart {
    private Map<Object, Token> byValue = new HashMap<>();
    private List<Object> values = new ArrayList<>();
    private int[] numbers = {};
    private int size;

    /** Adds a row, and returns how many distinct tokens it has. */
    int add(Collection<?> row) {
      int start = size;
      if (numbers.length - size < row.size()) {
        numbers = Arrays.copyOf(numbers, Math.addExact(size + row.size(), size / 2));
      }
      for (Object value : row) {
        Token token = byValue.get(value);
        if (token == null) {
          token = new Token(values.size());
          byValue.put(value, token);
          values.add(value);
        }
        if (token.lastPlace < start) {
          token.lastPlace = size;
          numbers[size++] = token.number;
        }
      }
      return size - start;
    }

    /** Gives the tokens their numbers in {@code vocabulary}, which gains any that it lacks. */
    TokenPart renumberedBy(Map<Object, Integer> vocabulary) {
      int[] common = new int[values.size()];
      Arrays.setAll(
          common, own -> vocabulary.computeIfAbsent(values.get(own), _ -> vocabulary.size()));
      for (int i = 0; i < size; i++) {
        numbers[i] = common[numbers[i]];
      }
      byValue = Map.of();
      values = List.of();
      return this;
    }
  }

  private static final class Token {
    final int number;
    int lastPlace = -1;

    Token(int number) {
      this.number = number;
    }
  }

  TokenSets<T> select(int[] rows, Workers workers) {
    return new TokenSets<>(metric, vocabulary, sets.select(rows, workers), overlap);
  }

  @Override
  public int count() {
    return vocabulary.count();
  }

  @Override
  public int size(int row) {
    return sets.length(row);
  }

  @Override
  public double bound(int querySize, int rowSize, int shared) {
    return overlap.distance(querySize, rowSize, shared);
  }

  @Override
  public boolean exact() {
    return true;
  }

  @Override
  public Reader<T> newReader() {
    return new Reader<>() {
      private int[] features = {};

      @Override
      public int readRow(int row) {
        reserve(sets.length(row));
        return sets.read(row, features);
      }

      @Override
      public int readQuery(T query) {
        Set<?> tokens = metric.distinctTokens(query);
        reserve(tokens.size());
        int size = 0;
        for (Object token : tokens) {
          features[size++] = vocabulary.find(token);
        }
        return size;
      }

      @Override
      public int[] features() {
        return features;
      }

      private void reserve(int size) {
        if (features.length < size) {
          features = new int[size + size / 2];
        }
      }
    };
  }
}
