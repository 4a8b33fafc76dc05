package io.sextant.spark.internal.layout;

import java.io.Serializable;

/**
 * A cell's tasks: a grid on the items' numbers, which splits even equal objects. An item is indexed
 * in each tile of its <em>band</em>, and probes tiles of its <em>strip</em>.
 *
 * @param first the number of the first tile, among those of all cells
 */
public record TileGrid(int first, int bands, int strips) implements Serializable {
  public int count() {
    return bands * strips;
  }

  public int bandOf(long number) {
    return bands == 1 ? 0 : Partitioning.partOf(number, bands);
  }

  public int stripOf(long number) {
    return strips == 1 ? 0 : Partitioning.partOf(~number, strips);
  }

  public int at(int band, int strip) {
    return first + band * strips + strip;
  }
}
