package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Message;
import io.sextant.spark.internal.item.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import scala.Tuple2;

/**
 * The connected components that one task sees in one round of a contraction.
 *
 * <p>A row is <i>open</i> if another task of the round may see it too. A local component without
 * open rows is complete. Any other takes its open row of least rank as its <i>head</i>, and tells
 * the next round's owner of each open row who that head is. The rest of its rows drop out, and live
 * on only in the least number and the size that it reports to the head's owner. The totals of
 * complete components later come back the same way.
 *
 * <p>A task sends at most one message about a row, so a hub's owner gets no more messages than
 * there are tasks. What is sent does not depend on the order of what came, so a retry sends the
 * same.
 */
final class LocalComponents {
  /** The totals of a component, for one of its rows. */
  interface Totals {
    void accept(long row, long least, long size);
  }

  // Row numbers are never negative, so these can stand where a link has its head.
  private static final long REPORT = -1;
  private static final long REPORT_OF_SHARED_HEAD = -2;

  private static final int NONE = -1;

  private final ContractionRound round;
  private final int task;
  private final RowUnionFind sets;
  private final List<Message> reports;
  private final BitSet open;

  // By the place that is the root of a local component.
  private final int[] heads;
  private final long[] leasts;
  private final long[] sizes;

  private LocalComponents(
      ContractionRound round, int task, RowUnionFind sets, List<Message> reports, BitSet shared) {
    this.round = round;
    this.task = task;
    this.sets = sets;
    this.reports = reports;
    open = shared;
    heads = new int[sets.size()];
    leasts = new long[sets.size()];
    sizes = new long[sets.size()];
    Arrays.fill(heads, NONE);
    Arrays.fill(leasts, Long.MAX_VALUE);
    for (int place = 0; place < sets.size(); place++) {
      long row = sets.row(place);
      int root = sets.find(place);
      if (round.owner(row) != task) {
        open.set(place);
      } else if (round.holdsAllRows()) {
        add(root, row, 1);
      }
      if (open.get(place)
          && (heads[root] == NONE || round.rank(row) < round.rank(sets.row(heads[root])))) {
        heads[root] = place;
      }
    }
    for (Message report : reports) {
      read(report, (head, least, size) -> add(rootOf(head), least, size));
    }
  }

  static LocalComponents ofEdges(ContractionRound round, int task, Iterator<Link> edges) {
    RowUnionFind sets = new RowUnionFind();
    edges.forEachRemaining(edge -> sets.link(edge.left(), edge.right()));
    return new LocalComponents(round, task, sets, List.of(), new BitSet());
  }

  /** Reads what the last round's tasks sent {@link #forward}. */
  static LocalComponents ofMessages(ContractionRound round, int task, Iterator<Message> messages) {
    RowUnionFind sets = new RowUnionFind();
    List<Message> reports = new ArrayList<>();
    BitSet shared = new BitSet();
    while (messages.hasNext()) {
      Message message = messages.next();
      long[] numbers = message.numbers();
      LongStream.Builder reported = LongStream.builder();
      for (int at = 0; at < numbers.length; ) {
        long row = numbers[at++];
        long head = numbers[at++];
        if (head >= 0) {
          sets.link(row, head);
        } else {
          int place = sets.place(row);
          if (head == REPORT_OF_SHARED_HEAD) {
            shared.set(place);
          }
          reported.add(row).add(numbers[at++]).add(numbers[at++]);
        }
      }
      reports.add(new Message(message.sender(), reported.build().toArray()));
    }
    return new LocalComponents(round, task, sets, reports, shared);
  }

  int task() {
    return task;
  }

  /** Returns the number of messages that {@link #forward} sends. */
  long openRows() {
    return open.cardinality();
  }

  /** Returns the messages for the next round: (row, head), or (head, REPORT, least, size). */
  Iterator<Tuple2<Integer, Message>> forward(ContractionRound next) {
    MessageBuffer buffer = new MessageBuffer(task);
    BitSet headIsShared = new BitSet();
    for (int place = open.nextSetBit(0); place >= 0; place = open.nextSetBit(place + 1)) {
      int root = sets.find(place);
      if (place != heads[root]) {
        long head = sets.row(heads[root]);
        int owner = next.owner(sets.row(place));
        buffer.to(owner).add(sets.row(place)).add(head);
        if (owner != next.owner(head)) {
          headIsShared.set(root);
        }
      }
    }
    for (int root = 0; root < heads.length; root++) {
      if (heads[root] != NONE) {
        long head = sets.row(heads[root]);
        long kind = headIsShared.get(root) ? REPORT_OF_SHARED_HEAD : REPORT;
        buffer.to(next.owner(head)).add(head).add(kind).add(leasts[root]).add(sizes[root]);
      }
    }
    return buffer.messages();
  }

  /** Gives each open local component its final totals, which the next round sent {@link #back}. */
  LocalComponents settle(Iterator<Message> replies) {
    while (replies.hasNext()) {
      read(
          replies.next(),
          (head, least, size) -> {
            int root = rootOf(head);
            leasts[root] = least;
            sizes[root] = size;
          });
    }
    return this;
  }

  /** Answers each report with the totals of its head's component. Call {@link #settle} first. */
  Iterator<Tuple2<Integer, Message>> back() {
    MessageBuffer buffer = new MessageBuffer(task);
    for (Message report : reports) {
      read(
          report,
          (head, _, _) -> {
            int root = rootOf(head);
            buffer.to(report.sender()).add(head).add(leasts[root]).add(sizes[root]);
          });
    }
    return buffer.messages();
  }

  /** Hands over each row that this task owns. Call {@link #settle} first. */
  void eachOwnRow(Totals action) {
    for (int place = 0; place < sets.size(); place++) {
      if (round.owner(sets.row(place)) == task) {
        int root = sets.find(place);
        action.accept(sets.row(place), leasts[root], sizes[root]);
      }
    }
  }

  private int rootOf(long row) {
    return sets.find(sets.place(row));
  }

  private void add(int root, long least, long size) {
    leasts[root] = Math.min(leasts[root], least);
    sizes[root] += size;
  }

  private static void read(Message message, Totals action) {
    long[] numbers = message.numbers();
    for (int at = 0; at < numbers.length; at += 3) {
      action.accept(numbers[at], numbers[at + 1], numbers[at + 2]);
    }
  }
}
