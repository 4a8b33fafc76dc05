package io.sextant.duel;

import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A named generator of items and queries. */
public record Shape<T>(String name, Function<Random, Sample<T>> generator) {
  /** The number of queries in a sample. It is odd, so that a batch ends in a partial group. */
  static final int QUERIES = 19;

  /** The name of the shape, which every space has, that fills several of a filter's blocks. */
  public static final String LARGE = "several blocks";

  /** Items to index, and queries to ask of them. */
  public record Sample<T>(List<T> items, List<T> queries) {}

  /** Returns this shape with every item and query converted. */
  <U> Shape<U> map(Function<T, U> convert) {
    return new Shape<>(
        name,
        generator.andThen(sample ->
            new Sample<>(
                sample.items().stream().map(convert).toList(),
                sample.queries().stream().map(convert).toList())));
  }

  /** Returns this shape with its first {@code most} items alone. */
  Shape<T> limit(int most) {
    return new Shape<>(
        name,
        generator.andThen(sample ->
            new Sample<>(sample.items().stream().limit(most).toList(), sample.queries())));
  }

  static <E> E pick(Random random, List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Returns a number of rows that just fills, or just misses, a word, a vector or a block. */
  static int awkwardSize(Random random) {
    return pick(random, List.of(64, 128, 256, 512, 1024)) + random.nextInt(-1, 2);
  }
}
