package io.sextant.spark.internal.layout;

import java.util.ArrayList;
import java.util.List;

/** Estimates of what a layout sends to each cell, and the tiles that even it out. */
public final class CellLoads {
  /** A cell with less than so many shares of the work may only seem heavy in the sample. */
  private static final int HEAVY = 3;

  private final boolean oneWay;
  private final double[] indexed;

  /** In a one-way join, this leaves out the items that are indexed in the cell. */
  private final double[] probing;

  public CellLoads(int cells, boolean oneWay) {
    this.oneWay = oneWay;
    indexed = new double[cells];
    probing = new double[cells];
  }

  /** Counts a sampled right item, which stands for so many. */
  public void addRight(CellSet place, double items) {
    for (int cell = place.next(0); cell >= 0; cell = place.next(cell + 1)) {
      indexed[cell] += place.isHome(cell) ? items : 0;
    }
  }

  /** Counts a sampled left item, which stands for so many. */
  public void addLeft(CellSet place, double items) {
    for (int cell = place.next(0); cell >= 0; cell = place.next(cell + 1)) {
      probing[cell] += oneWay && place.isHome(cell) ? 0 : items;
    }
  }

  /** Returns the number of pairs that share a cell, near or not. */
  public double pairs() {
    double sum = 0;
    for (int cell = 0; cell < indexed.length; cell++) {
      sum += pairs(cell);
    }
    return sum;
  }

  private double pairs(int cell) {
    return indexed[cell] * (probing[cell] + (oneWay ? indexed[cell] / 2 : 0));
  }

  /** Gives each cell its share of about so many tiles, by its pairs or its items. */
  public List<TileGrid> split(int partitions) {
    double allPairs = Math.max(1, pairs());
    double allItems = 0;
    for (int cell = 0; cell < indexed.length; cell++) {
      allItems += indexed[cell] + probing[cell];
    }
    List<TileGrid> split = new ArrayList<>();
    for (int cell = 0, first = 0; cell < indexed.length; cell++) {
      double share = Math.max(pairs(cell) / allPairs, (indexed[cell] + probing[cell]) / allItems);
      int count = (int) Math.round(share * partitions);
      split.add(shape(cell, first, count >= Math.min(HEAVY, partitions) ? count : 1));
      first += split.getLast().count();
    }
    return List.copyOf(split);
  }

  /** Returns the grid of at most {@code count} tiles that puts the fewest items in each. */
  private TileGrid shape(int cell, int first, int count) {
    TileGrid best = new TileGrid(first, count, 1);
    for (int bands = count - 1; bands > 0; bands--) {
      TileGrid other = new TileGrid(first, bands, count / bands);
      if (itemsInTile(cell, other) < itemsInTile(cell, best)) {
        best = other;
      }
    }
    return best;
  }

  private double itemsInTile(int cell, TileGrid tiles) {
    double band = indexed[cell] / tiles.bands();
    double fromOtherBands = oneWay ? band * (tiles.bands() - 1) / 2 : 0;
    return band + (probing[cell] + fromOtherBands) / tiles.strips();
  }

  /** Returns the items that all tiles receive together. */
  public double copies(List<TileGrid> split) {
    double sum = 0;
    for (int cell = 0; cell < indexed.length; cell++) {
      sum += split.get(cell).count() * itemsInTile(cell, split.get(cell));
    }
    return sum;
  }
}
