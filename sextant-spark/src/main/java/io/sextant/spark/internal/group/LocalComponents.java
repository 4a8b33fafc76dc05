package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Letter;
import io.sextant.spark.internal.item.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import scala.Tuple2;

/**
 * The connected pieces that one task sees in one round of a contraction.
 *
 * <p>A row is <i>open</i> if another task of the round may see it too. A piece without open rows is
 * a whole component. Any other takes its open row of least rank as its <i>head</i>, and tells the
 * next round's owner of each open row who that head is. The rest of its rows drop out, and live on
 * only in the least number and the size that it reports to the head's owner. The totals of whole
 * components later come back the same way.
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
  private final List<Letter> reports;
  private final BitSet open;

  // By the place that stands for a piece.
  private final int[] heads;
  private final long[] leasts;
  private final long[] sizes;

  private LocalComponents(
      ContractionRound round, int task, RowUnionFind sets, List<Letter> reports, BitSet shared) {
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
      int piece = sets.find(place);
      if (round.owner(row) != task) {
        open.set(place);
      } else if (round.holdsAllRows()) {
        add(piece, row, 1);
      }
      if (open.get(place)
          && (heads[piece] == NONE || round.rank(row) < round.rank(sets.row(heads[piece])))) {
        heads[piece] = place;
      }
    }
    for (Letter report : reports) {
      read(report, (head, least, size) -> add(pieceOf(head), least, size));
    }
  }

  static LocalComponents ofEdges(ContractionRound round, int task, Iterator<Link> edges) {
    RowUnionFind sets = new RowUnionFind();
    edges.forEachRemaining(edge -> sets.link(edge.left(), edge.right()));
    return new LocalComponents(round, task, sets, List.of(), new BitSet());
  }

  /** Reads what the last round's tasks sent {@link #forward}. */
  static LocalComponents ofLetters(ContractionRound round, int task, Iterator<Letter> letters) {
    RowUnionFind sets = new RowUnionFind();
    List<Letter> reports = new ArrayList<>();
    BitSet shared = new BitSet();
    while (letters.hasNext()) {
      Letter letter = letters.next();
      long[] numbers = letter.numbers();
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
      reports.add(new Letter(letter.sender(), reported.build().toArray()));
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
  Iterator<Tuple2<Integer, Letter>> forward(ContractionRound next) {
    MessageBuffer mail = new MessageBuffer(task);
    BitSet headIsShared = new BitSet();
    for (int place = open.nextSetBit(0); place >= 0; place = open.nextSetBit(place + 1)) {
      int piece = sets.find(place);
      if (place != heads[piece]) {
        long head = sets.row(heads[piece]);
        int owner = next.owner(sets.row(place));
        mail.to(owner).add(sets.row(place)).add(head);
        if (owner != next.owner(head)) {
          headIsShared.set(piece);
        }
      }
    }
    for (int piece = 0; piece < heads.length; piece++) {
      if (heads[piece] != NONE) {
        long head = sets.row(heads[piece]);
        long kind = headIsShared.get(piece) ? REPORT_OF_SHARED_HEAD : REPORT;
        mail.to(next.owner(head)).add(head).add(kind).add(leasts[piece]).add(sizes[piece]);
      }
    }
    return mail.letters();
  }

  /** Gives each open piece its component's totals, which the next round sent {@link #back}. */
  LocalComponents settle(Iterator<Letter> replies) {
    while (replies.hasNext()) {
      read(
          replies.next(),
          (head, least, size) -> {
            int piece = pieceOf(head);
            leasts[piece] = least;
            sizes[piece] = size;
          });
    }
    return this;
  }

  /** Answers each report with the totals of its head's component. The pieces must be settled. */
  Iterator<Tuple2<Integer, Letter>> back() {
    MessageBuffer mail = new MessageBuffer(task);
    for (Letter report : reports) {
      read(
          report,
          (head, _, _) -> {
            int piece = pieceOf(head);
            mail.to(report.sender()).add(head).add(leasts[piece]).add(sizes[piece]);
          });
    }
    return mail.letters();
  }

  /** Hands over each row that this task owns. The pieces must be settled. */
  void eachOwnRow(Totals action) {
    for (int place = 0; place < sets.size(); place++) {
      if (round.owner(sets.row(place)) == task) {
        int piece = sets.find(place);
        action.accept(sets.row(place), leasts[piece], sizes[piece]);
      }
    }
  }

  private int pieceOf(long row) {
    return sets.find(sets.place(row));
  }

  private void add(int piece, long least, long size) {
    leasts[piece] = Math.min(leasts[piece], least);
    sizes[piece] += size;
  }

  private static void read(Letter letter, Totals action) {
    long[] numbers = letter.numbers();
    for (int at = 0; at < numbers.length; at += 3) {
      action.accept(numbers[at], numbers[at + 1], numbers[at + 2]);
    }
  }
}
