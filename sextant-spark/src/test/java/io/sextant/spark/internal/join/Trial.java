package io.sextant.spark.internal.join;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import io.sextant.internal.search.SearchGoal;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A random join, and its answer by a plain loop. */
record Trial<T>(JoinDefinition<T> definition, List<Item> left, List<Item> right) {
  static <T> Trial<T> draw(Kind<T> kind, Random random, boolean self, boolean nearest, int most) {
    int groups = random.nextInt(3) == 0 ? random.nextInt(1, 5) : 0;
    int labels = random.nextInt(3) == 0 ? random.nextInt(1, 3) : 0;
    List<Item> left = items(kind, random, most, groups, labels);
    List<Item> right = self ? left : items(kind, random, most, groups, labels);
    // A radius that some pair has exactly, and mostly a small one.
    double[] distances =
        IntStream.range(0, 60)
            .mapToDouble(_ -> distance(kind.measure(), pick(random, left), pick(random, right)))
            .sorted()
            .toArray();
    double radius = distances[random.nextInt(random.nextInt(6) == 0 ? 60 : 8)];
    JoinLimits limits =
        nearest
            ? new JoinLimits(
                pick(random, List.of(1, 2, 7, Integer.MAX_VALUE)),
                random.nextBoolean() ? radius : Double.POSITIVE_INFINITY,
                random.nextBoolean())
            : new JoinLimits(SearchGoal.UNLIMITED, radius, false);
    return new Trial<>(JoinDefinition.of(kind.measure(), limits, self), left, right);
  }

  private static <T> List<Item> items(
      Kind<T> kind, Random random, int most, int groups, int labels) {
    int size = random.nextInt(5) == 0 ? random.nextInt(1, 5) : random.nextInt(most / 2, most);
    int duplicates = random.nextInt(4) == 0 ? 6 : 0;
    List<Item> items = new ArrayList<>();
    for (long number = 0; items.size() < size; number += random.nextInt(20) == 0 ? 1L << 33 : 1) {
      byte[] object =
          !items.isEmpty() && random.nextInt(10) < duplicates
              ? items.getFirst().object()
              : kind.measure().encode(kind.objects().apply(random));
      byte[][] different = new byte[labels][];
      Arrays.setAll(different, _ -> new byte[random.nextInt(4)]);
      items.add(new Item(number, object, new byte[random.nextInt(groups + 1)], different));
    }
    Collections.shuffle(items, random);
    return items;
  }

  /** Returns items without keys, numbered from 0. */
  static <T> List<Item> plain(int size, IntFunction<T> objects, PortableMetric<T> measure) {
    return IntStream.range(0, size)
        .mapToObj(i -> new Item(i, measure.encode(objects.apply(i))))
        .toList();
  }

  static <E> E pick(Random random, List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> double distance(PortableMetric<T> measure, Item a, Item b) {
    return measure.metric().distance(measure.decode(a.object()), measure.decode(b.object()));
  }

  /** Returns all that lies within the radius of a left item and that the keys allow. */
  private List<Link> near(Item a) {
    List<Link> near = new ArrayList<>();
    for (Item b : right) {
      boolean allowed =
          Arrays.equals(a.same(), b.same())
              && IntStream.range(0, a.different().length)
                  .noneMatch(i -> Arrays.equals(a.different()[i], b.different()[i]))
              && !(definition.self() && a.number() == b.number());
      if (allowed) {
        near.add(new Link(a.number(), b.number(), distance(definition.measure(), a, b)));
      }
    }
    near.removeIf(link -> link.distance() > definition.limits().radius());
    near.sort(comparingDouble(Link::distance).thenComparingLong(Link::right));
    return near;
  }

  List<Link> pairs() {
    JoinLimits limits = definition.limits();
    List<Link> pairs = new ArrayList<>();
    for (Item a : left) {
      List<Link> near = near(a);
      for (int rank = 0; rank < near.size(); rank++) {
        Link link = near.get(rank);
        boolean kept =
            limits.byRadius()
                ? !definition.self() || link.left() < link.right()
                : rank < limits.k()
                    || (limits.ties()
                        && link.distance() == near.get((int) limits.k() - 1).distance());
        if (kept) {
          pairs.add(link);
        }
      }
    }
    return sorted(pairs);
  }

  Map<Long, Long> components() {
    return components(left.stream().flatMap(a -> near(a).stream()).toList());
  }

  static List<Link> sorted(Collection<Link> links) {
    return links.stream().sorted(comparingLong(Link::left).thenComparingLong(Link::right)).toList();
  }

  /** Returns for each linked number but the least of a component, that least one. */
  static Map<Long, Long> components(Collection<Link> links) {
    Map<Long, Long> parents = new HashMap<>();
    for (Link link : links) {
      long a = root(parents, link.left());
      long b = root(parents, link.right());
      if (a != b) {
        parents.put(Math.max(a, b), Math.min(a, b));
      }
    }
    Map<Long, Long> roots = new TreeMap<>();
    parents.keySet().forEach(number -> roots.put(number, root(parents, number)));
    return roots;
  }

  private static long root(Map<Long, Long> parents, long number) {
    long root = number;
    while (parents.containsKey(root)) {
      root = parents.get(root);
    }
    return root;
  }

  @Override
  public String toString() {
    return "%s, self %b, %d by %d"
        .formatted(definition.limits(), definition.self(), left.size(), right.size());
  }
}
