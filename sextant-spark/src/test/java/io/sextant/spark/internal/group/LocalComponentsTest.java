package io.sextant.spark.internal.group;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sextant.spark.internal.group.Graph.Component;
import io.sextant.spark.internal.group.Graph.Shape;
import io.sextant.spark.internal.group.MessageBuffer.Message;
import io.sextant.spark.internal.item.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Plays the rounds without Spark, at many more tasks than Spark could run in a test. */
class LocalComponentsTest {
  @Test
  void findsWhatANaiveSearchFinds() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      Shape shape = List.of(Shape.values()).get(seed % Shape.values().length);
      Graph graph = Graph.of(shape, random.nextInt(300), random);
      Play play = new Play(graph, 1 + random.nextInt(40), 1 + random.nextInt(60), random);
      assertEquals(graph.components(), play.components, shape + ", seed " + seed);
    }
  }

  @Test
  void takesFewRoundsAndGathersNoHubOrCluster() {
    int rows = 10_000;
    int rowsPerTask = 100;
    int tasks = rows / rowsPerTask;
    for (Shape shape : Shape.values()) {
      Random random = new Random(1);
      Graph graph = Graph.of(shape, rows, random);
      int edgeTasks = Math.max(tasks, graph.edges().size() / rowsPerTask);
      Play play = new Play(graph, edgeTasks, rowsPerTask, random);
      assertEquals(graph.components(), play.components, shape.name());
      assertTrue(play.rounds <= 3 * Math.log(tasks) / Math.log(2), shape + ": " + play.rounds);
      // An even share is two ends of each edge, at up to four numbers an end.
      long evenShare = 8L * rowsPerTask * Math.ceilDiv(edgeTasks, tasks);
      assertTrue(play.mostNumbers <= 2 * evenShare, shape + ": " + play.mostNumbers);
    }
  }

  /** Computes each task afresh whenever it is needed, from shuffled input, as a retry would. */
  private static final class Play {
    private final Random random;
    private final int rowsPerTask;
    final Map<Long, Component> components = new TreeMap<>();
    int rounds;
    long mostNumbers;

    Play(Graph graph, int edgeTasks, int rowsPerTask, Random random) {
      this.random = random;
      this.rowsPerTask = rowsPerTask;
      RowRanges ranges =
          new RowRanges(
              IntStream.range(0, graph.rows().size())
                  .filter(i -> i % rowsPerTask == 0)
                  .mapToLong(graph.rows()::get));
      List<Link> edges = graph.edges();
      List<LocalComponents> first = new ArrayList<>();
      for (int task = 0; task < edgeTasks; task++) {
        List<Link> own =
            edges.subList(task * edges.size() / edgeTasks, (task + 1) * edges.size() / edgeTasks);
        first.add(LocalComponents.ofEdges(ContractionRound.ofEdges(ranges), task, own.iterator()));
      }
      graph.rows().forEach(row -> components.put(row, new Component(row, 1)));
      for (LocalComponents local : settled(first, ContractionRound.ofRanges(ranges))) {
        local.eachOwnRow((row, least, size) -> components.put(row, new Component(least, size)));
      }
    }

    private List<LocalComponents> settled(List<LocalComponents> earlier, ContractionRound round) {
      rounds = round.number();
      List<List<Message>> messages = shuffle(earlier, some -> some.forward(round), round.tasks());
      List<LocalComponents> components = read(round, messages);
      long openRows = components.stream().mapToLong(LocalComponents::openRows).sum();
      if (openRows > 0) {
        List<LocalComponents> later =
            settled(read(round, messages), round.next(openRows, rowsPerTask));
        List<List<Message>> replies = shuffle(later, LocalComponents::back, round.tasks());
        components.forEach(own -> own.settle(replies.get(own.task()).iterator()));
      }
      return components;
    }

    private List<LocalComponents> read(ContractionRound round, List<List<Message>> messages) {
      messages.forEach(some -> Collections.shuffle(some, random));
      return IntStream.range(0, round.tasks())
          .mapToObj(task -> LocalComponents.ofMessages(round, task, messages.get(task).iterator()))
          .toList();
    }

    private List<List<Message>> shuffle(
        List<LocalComponents> senders,
        Function<LocalComponents, Iterator<Tuple2<Integer, Message>>> send,
        int tasks) {
      List<List<Message>> boxes =
          IntStream.range(0, tasks).<List<Message>>mapToObj(_ -> new ArrayList<>()).toList();
      long[] numbers = new long[tasks];
      for (LocalComponents sender : senders) {
        send.apply(sender)
            .forEachRemaining(to -> {
              boxes.get(to._1()).add(to._2());
              numbers[to._1()] += to._2().numbers().length;
            });
      }
      mostNumbers = Math.max(mostNumbers, Arrays.stream(numbers).max().orElse(0));
      return boxes;
    }
  }
}
