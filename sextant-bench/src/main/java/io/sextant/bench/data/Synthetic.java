package io.sextant.bench.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Generated data and queries, the same on every run. */
public final class Synthetic {
  private Synthetic() {}

  /** Returns random members of {@code texts}, each with one or two random edits. */
  public static List<String> misspelt(List<String> texts, int count) {
    Random random = new Random(1);
    return Stream.generate(() -> misspell(texts.get(random.nextInt(texts.size())), random))
        .limit(count)
        .toList();
  }

  /** Returns vectors of independent standard normal numbers, which no basis can compress. */
  static List<float[]> gaussian(int count, int dimensions) {
    Random random = new Random(1);
    List<float[]> vectors = new ArrayList<>();
    while (vectors.size() < count) {
      float[] vector = new float[dimensions];
      for (int i = 0; i < dimensions; i++) {
        vector[i] = (float) random.nextGaussian();
      }
      vectors.add(vector);
    }
    return vectors;
  }

  /** Returns {@code text} with one or two random edits. */
  public static String misspell(String text, Random random) {
    List<String> letters =
        new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
    for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
      String letter = Character.toString('a' + random.nextInt(26));
      // The last letter is never deleted: in a file of queries, an empty line would be no record.
      switch (random.nextInt(letters.size() > 1 ? 3 : 2)) {
        case 0 -> letters.add(random.nextInt(letters.size() + 1), letter);
        case 1 -> letters.set(random.nextInt(letters.size()), letter);
        default -> letters.remove(random.nextInt(letters.size()));
      }
    }
    return String.join("", letters);
  }

  /** Returns points in random order on a torus with ripples, as a scanner might give them. */
  public static List<float[]> surface(int count) {
    Random random = new Random(1);
    List<float[]> points = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      double around = random.nextDouble(2 * Math.PI);
      double across = random.nextDouble(2 * Math.PI);
      double tube = 0.35 + 0.05 * Math.sin(7 * around) * Math.cos(5 * across);
      double ring = 1 + tube * Math.cos(across);
      points.add(
          new float[] {
            (float) (ring * Math.cos(around)),
            (float) (ring * Math.sin(around)),
            (float) (tube * Math.sin(across))
          });
    }
    return points;
  }

  /** Returns a copy in random order. */
  public static <T> List<T> shuffled(List<T> items, long seed) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, new Random(seed));
    return copy;
  }
}
