package io.sextant.spark.internal.plan;

import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.layout.CellSet;
import io.sextant.spark.internal.layout.Layout;
import io.sextant.spark.internal.layout.Partitioning;
import io.sextant.spark.internal.layout.TileGrid;
import io.sextant.spark.internal.task.JoinDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import scala.Tuple2;

/** Copies one partition's items into chunks for their tiles. */
public final class TilePartitioner {
  /** Larger chunks save nothing, and would make a block's size uneven. */
  private static final long LARGEST_CHUNK = 1 << 20;

  private record Address(int tile, CopyRole role) {}

  private final Tiling tiling;
  private final Layout.Router router;
  private final JoinDefinition<?> definition;
  private final CopyRole side;
  private final boolean firstRound;
  private final long blockBytes;
  private final CellSet place = new CellSet();
  private final int[] earlier;
  private final Map<Address, ItemChunk.Packer> open = new HashMap<>();
  private List<Tuple2<Integer, byte[]>> ready = new ArrayList<>();
  private long held;

  /**
   * Prepares for the items of one side.
   *
   * @param side query for left items, indexed for right ones, and both in a self-join
   * @param firstRound whether an item probes just one tile, to get a bound on its radius
   */
  public TilePartitioner(
      Tiling tiling,
      JoinDefinition<?> definition,
      CopyRole side,
      boolean firstRound,
      long blockBytes) {
    this.tiling = tiling;
    this.definition = definition;
    this.side = side;
    this.firstRound = firstRound;
    this.blockBytes = blockBytes;
    router = tiling.layout().newRouter();
    earlier = new int[tiling.layout().cells()];
  }

  /** Returns chunks by their tile. It holds about a block's weight of copies at a time. */
  public Iterator<Tuple2<Integer, byte[]>> partition(Iterator<ItemCopy> copies) {
    return LazyIterators.flatMap(
        copies,
        copy -> {
          partition(copy);
          if (held > blockBytes || !copies.hasNext()) {
            List.copyOf(open.keySet()).forEach(this::close);
          }
          List<Tuple2<Integer, byte[]>> chunks = ready;
          ready = new ArrayList<>();
          return chunks.iterator();
        });
  }

  private void partition(ItemCopy copy) {
    Item item = copy.item();
    double radius = Math.min(definition.limits().radius(), copy.bound());
    place.clear();
    router.place(
        item.object(),
        item.same(),
        firstRound || side == CopyRole.INDEXED ? Layout.AT_HOME : radius,
        place);
    int count = 0;
    for (int cell = place.next(0); cell >= 0; cell = place.next(cell + 1)) {
      boolean home = side != CopyRole.QUERY && place.isHome(cell);
      int[] before = tiling.layout().overlaps() ? Arrays.copyOf(earlier, count) : ItemCopy.NO_CELLS;
      partitionInCell(new ItemCopy(item, before, copy.bound()), tiling.split().get(cell), home);
      earlier[count++] = ItemCopy.entry(cell, home);
    }
  }

  private void partitionInCell(ItemCopy copy, TileGrid tiles, boolean home) {
    int band = tiles.bandOf(copy.item().number());
    int strip = tiles.stripOf(copy.item().number());
    boolean probes = side != CopyRole.INDEXED;
    // In a one-way join, a band is joined with itself in its first tile, and of any two bands
    // only one probes the other.
    int ownStrip = definition.oneWay() ? 0 : strip;
    for (int each = 0; home && each < tiles.strips(); each++) {
      send(
          copy,
          tiles.at(band, each),
          probes && each == ownStrip ? CopyRole.BOTH : CopyRole.INDEXED);
    }
    for (int other = 0; probes && other < tiles.bands(); other++) {
      boolean visits =
          other == band
              ? !home
              : !firstRound
                  && (!home
                      || !definition.oneWay()
                      || Partitioning.visits(band, other, tiles.bands()));
      if (visits) {
        send(copy, tiles.at(other, strip), CopyRole.QUERY);
      }
    }
  }

  private void send(ItemCopy copy, int tile, CopyRole role) {
    Address address = new Address(tile, role);
    ItemChunk.Packer writer = open.computeIfAbsent(address, _ -> new ItemChunk.Packer(role));
    held += writer.add(copy);
    if (writer.weight() >= Math.min(LARGEST_CHUNK, blockBytes / 4)) {
      close(address);
    }
  }

  private void close(Address address) {
    ItemChunk chunk = Objects.requireNonNull(open.remove(address)).finish();
    held -= chunk.weight();
    ready.add(new Tuple2<>(address.tile(), chunk.bytes()));
  }
}
