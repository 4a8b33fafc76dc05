package io.sextant.spark.internal.task;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.Link;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntUnaryOperator;

/** Lists one asker's pairs, given its near rows. */
final class LinkIterator implements Iterator<Link> {
  private final IndexedBlock<?> block;
  private final JoinIndex<?> members;
  private final ItemCopy asker;
  private final int askerId;
  private final NeighbourRows near;
  private final IntUnaryOperator leastIdOfRow;
  private int place = -1;
  private int row;
  private int copy;
  private int end;

  /** Takes the asker's id among the left keys of {@code members}. */
  LinkIterator(
      IndexedBlock<?> block,
      JoinIndex<?> members,
      ItemCopy asker,
      int askerId,
      NeighbourRows near,
      IntUnaryOperator leastIdOfRow) {
    this.block = block;
    this.members = members;
    this.asker = asker;
    this.askerId = askerId;
    this.near = near;
    this.leastIdOfRow = leastIdOfRow;
  }

  @Override
  public boolean hasNext() {
    while (copy == end && place + 1 < near.size()) {
      row = near.row(++place);
      end = members.copies(row);
      copy =
          block.hasMet(asker, row)
              ? end
              : members.nextAllowed(
                  row, members.copiesBelow(row, leastIdOfRow.applyAsInt(row)), askerId);
    }
    return copy < end;
  }

  @Override
  public Link next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    long own = asker.item().number();
    long other = block.number(members.id(row, copy));
    copy = members.nextAllowed(row, copy + 1, askerId);
    return block.question.oneWay() && other < own
        ? new Link(other, own, near.distance(place))
        : new Link(own, other, near.distance(place));
  }
}
