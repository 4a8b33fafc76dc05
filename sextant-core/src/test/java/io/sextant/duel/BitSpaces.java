package io.sextant.duel;

import static io.sextant.Plan.KEYS;
import static io.sextant.Plan.OVERLAP;
import static io.sextant.Plan.PIVOTS;

import io.sextant.metric.Bits;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The metrics on bit strings. */
public final class BitSpaces {
  public static final Space<Bits> HAMMING =
      new Space<>(
          "hamming on bits",
          Metrics.bitHamming(),
          BitSpaces::hamming,
          Set.of(KEYS, PIVOTS, OVERLAP),
          shapes());

  public static final Space<Bits> TANIMOTO =
      new Space<>(
          "tanimoto", Metrics.tanimoto(), BitSpaces::tanimoto, Set.of(PIVOTS, OVERLAP), shapes());

  private BitSpaces() {}

  static List<Space<?>> all() {
    return Stream.concat(Stream.of(HAMMING, TANIMOTO), TverskySpaces.all().stream()).toList();
  }

  private static double hamming(Bits a, Bits b) {
    BitSet differing = a.toBitSet();
    differing.xor(b.toBitSet());
    return differing.cardinality();
  }

  private static double tanimoto(Bits a, Bits b) {
    BitSet both = a.toBitSet();
    both.and(b.toBitSet());
    int union = a.toBitSet().cardinality() + b.toBitSet().cardinality() - both.cardinality();
    return union == 0 ? 0 : (double) (union - both.cardinality()) / union;
  }

  static List<Shape<Bits>> shapes() {
    return List.of(
        new Shape<>("a few rows", r -> families(r, r.nextInt(1, 40), r.nextInt(1, 70), _ -> 0.5)),
        new Shape<>("narrow, so many are equal", r -> families(r, 600, 6, _ -> 0.3)),
        new Shape<>("hashes", r -> families(r, Shape.awkwardSize(r), 64, _ -> 0.5)),
        new Shape<>(
            "widths around a word",
            r -> families(r, 300, Shape.pick(r, List.of(63, 65, 127, 129, 166, 257)), _ -> 0.5)),
        new Shape<>("sparse fingerprints", r -> families(r, 600, 2048, _ -> 0.02)),
        new Shape<>("nearly empty", r -> families(r, 700, 1024, _ -> 0.001)),
        new Shape<>("from empty to full", r -> families(r, 700, 600, Random::nextDouble)),
        new Shape<>(Shape.LARGE, r -> families(r, 4200, 96, any -> any.nextDouble(0.1, 0.5))));
  }

  /** Returns fresh strings, relatives of earlier ones, and the empty and the full string. */
  private static Shape.Sample<Bits> families(
      Random random, int rows, int width, ToDoubleFunction<Random> density) {
    List<Bits> items = new ArrayList<>();
    while (items.size() < rows) {
      items.add(next(random, items, width, density));
    }
    List<Bits> queries = new ArrayList<>(List.of(fresh(random, width, 0), fresh(random, width, 1)));
    Stream.generate(() -> next(random, items, width, density))
        .limit(Shape.QUERIES - 2)
        .forEach(queries::add);
    return new Shape.Sample<>(items, queries);
  }

  private static Bits next(
      Random random, List<Bits> earlier, int width, ToDoubleFunction<Random> density) {
    if (earlier.isEmpty() || random.nextInt(3) == 0) {
      return fresh(random, width, random.nextInt(50) == 0 ? 0 : density.applyAsDouble(random));
    }
    BitSet bits = Shape.pick(random, earlier).toBitSet();
    random.ints(random.nextInt(6), 0, width).forEach(bits::flip);
    return Bits.of(bits, width);
  }

  private static Bits fresh(Random random, int width, double density) {
    BitSet bits = new BitSet();
    for (int bit = 0; bit < width; bit++) {
      bits.set(bit, random.nextDouble() < density);
    }
    return Bits.of(bits, width);
  }
}
