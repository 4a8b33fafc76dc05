package io.sextant.spark.internal.group;

import io.sextant.spark.internal.item.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** A graph on rising row numbers with gaps, and its components by a naive search. */
record Graph(List<Long> rows, List<Link> edges) {
  enum Shape {
    CHAIN,
    SHUFFLED_CHAIN,
    HUB,
    TREE,
    GRID,
    SPARSE,
    DENSE,
    NO_EDGES
  }

  record Component(long least, long size) {}

  static Graph of(Shape shape, int size, Random random) {
    List<Long> rows =
        LongStream.iterate(
                random.nextInt(3), row -> row + (random.nextInt(150) == 0 ? 1L << 33 : 1L))
            .limit(size)
            .boxed()
            .toList();
    List<Long> order = new ArrayList<>(rows);
    if (shape != Shape.CHAIN) {
      Collections.shuffle(order, random);
    }
    List<Link> edges = new ArrayList<>();
    int side = (int) Math.sqrt(size);
    for (int i = 1; i < size; i++) {
      int[] others =
          switch (shape) {
            case CHAIN, SHUFFLED_CHAIN -> new int[] {i - 1};
            case HUB -> new int[] {0};
            case TREE -> new int[] {random.nextInt(i)};
            case GRID -> new int[] {i % side == 0 ? i : i - 1, Math.max(0, i - side)};
            case SPARSE -> random.ints(random.nextInt(2), 0, size).toArray();
            case DENSE -> random.ints(8, 0, size).toArray();
            case NO_EDGES -> new int[0];
          };
      for (int other : others) {
        boolean flip = random.nextBoolean();
        edges.add(new Link(order.get(flip ? i : other), order.get(flip ? other : i), Double.NaN));
      }
    }
    // Scattered edges are the hard case: no task can join much on its own.
    Collections.shuffle(edges, random);
    return new Graph(rows, edges);
  }

  Map<Long, Component> components() {
    Map<Long, List<Long>> neighbours = new HashMap<>();
    rows.forEach(row -> neighbours.put(row, new ArrayList<>()));
    for (Link edge : edges) {
      neighbours.get(edge.left()).add(edge.right());
      neighbours.get(edge.right()).add(edge.left());
    }
    Map<Long, Component> components = new TreeMap<>();
    for (long first : rows) {
      List<Long> reached = new ArrayList<>();
      Deque<Long> waiting = new ArrayDeque<>(List.of(first));
      while (!waiting.isEmpty()) {
        long row = waiting.pop();
        if (neighbours.containsKey(row)) {
          reached.add(row);
          waiting.addAll(neighbours.remove(row));
        }
      }
      reached.forEach(row -> components.put(row, new Component(first, reached.size())));
    }
    return components;
  }
}
