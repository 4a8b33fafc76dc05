package io.sextant.internal.filter.projection;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.search.CandidateBatch;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The rows that one query finds on a pass over the blocks.
 *
 * <p>A pass may run before any row is refined, so it guesses the cut-off from the codes. If the
 * true cut-off stays above it, another pass follows.
 */
final class BlockMatches {
  /** With this many rows, the query stops until they are refined. */
  static final int FULL = 4096;

  private static final int FIRST_ROOM = 256;

  /**
   * An error points in any direction, so it changes a distance by about its length over the root of
   * the dimensions. A guess allows for this many times that.
   */
  private static final double GUESS_MARGIN = 3;

  private final Slack slack;
  private final double scale;
  private final double likelyShare;

  /** The least likely distances so far, negated so that the greatest is on top. */
  private final LongHeap likeliest = new LongHeap();

  /** Rows under their code distances less their errors. */
  private long[] entries = new long[FIRST_ROOM];

  /** The least likely distance of each block that has had one, as far as {@link #predict} needs. */
  private double[] blockBests = new double[FIRST_ROOM];

  private int bests;
  private int latestBlock;
  private int size;
  private int wanted;
  private float error;

  /** Every row of the blocks passed that is within this and its own error has been listed. */
  float reach;

  int nextBlock;

  BlockMatches(Projection projection, int dimensions) {
    slack = new Slack(projection);
    scale = projection.scale();
    likelyShare = Math.min(1, GUESS_MARGIN / Math.sqrt(dimensions));
  }

  /** Starts on a query of this scaled length, whose code is off by {@code error}. */
  void setQuery(double length, float error) {
    this.error = error;
    slack.start(length, error);
  }

  /** Starts a pass, for the {@code wanted} nearest rows, or for all within the cut-off if 0. */
  void startPass(int wanted, double cutoff) {
    this.wanted = wanted;
    reach = slack.reach(cutoff);
    nextBlock = 0;
    size = 0;
    likeliest.clear();
    bests = 0;
    latestBlock = -1;
  }

  int wanted() {
    return wanted;
  }

  boolean isRanked() {
    return wanted > 0;
  }

  void lower(double cutoff) {
    reach = Math.min(reach, slack.reach(cutoff));
  }

  /** Returns whether the pass lists every row within {@code cutoff}. */
  boolean covers(double cutoff) {
    // Negated, so that the NaN of a forged file ends the passes.
    return !(slack.reach(cutoff) > reach);
  }

  /** Returns a lower bound for the rows that the pass has left out. */
  double remainingBound() {
    return slack.bound(reach, 0);
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean isFull() {
    return size >= FULL;
  }

  void add(int row, double codeSquare, double rowError) {
    double distance = Math.sqrt(Math.max(0, codeSquare));
    list(row, Math.max(0, distance - rowError), distance + likelyShare * (rowError + error));
  }

  /** Adds a row of this length, whose direction has been measured. */
  void addDirection(int row, double length, double codeSquare, double rowError) {
    double distance = Math.sqrt(Math.max(0, codeSquare));
    list(
        row,
        ofDirections(Math.max(0, distance - rowError), length),
        ofDirections(distance + likelyShare * (rowError + error), length));
  }

  /**
   * Turns a code distance between {@link ProductPoints.Directions} into one between their points.
   * It stretches no difference, so the slack still covers it.
   */
  private double ofDirections(double distance, double length) {
    return Math.sqrt((1 - length) * rightAngle() + length * distance * distance);
  }

  /** Returns the squared code distance of two unit vectors at a right angle. */
  private double rightAngle() {
    return 2 * slack.stretch * slack.stretch;
  }

  /**
   * Returns the reach among the directions of rows with such lengths, or -1 if they are all out.
   */
  double reachOfDirections(double shortest, double longest) {
    double beyond = (double) reach * reach - rightAngle();
    double square = rightAngle() + beyond / (beyond < 0 ? longest : shortest);
    return square < 0 ? -1 : Math.sqrt(square);
  }

  private void list(int row, double least, double likely) {
    if (size == entries.length) {
      dropFarRows();
      if (size > entries.length / 2) {
        entries = Arrays.copyOf(entries, 2 * entries.length);
      }
    }
    entries[size++] = LongHeap.entry(least, row);
    if (wanted > 0 && wanted < Integer.MAX_VALUE) {
      guess(-Double.doubleToRawLongBits(likely));
      noteInBlock(likely);
    }
  }

  private void noteInBlock(double likely) {
    if (latestBlock == nextBlock) {
      blockBests[bests - 1] = Math.min(blockBests[bests - 1], likely);
      return;
    }
    if (bests == blockBests.length) {
      blockBests = Arrays.copyOf(blockBests, 2 * bests);
    }
    latestBlock = nextBlock;
    blockBests[bests++] = likely;
  }

  /**
   * Guesses the final cut-off, between two blocks, from the {@code share} of them that have been
   * passed in a scattered order. Few of the wanted rows can lie in a small share, so a lower rank
   * than the wanted one bounds them all, but for a few queries in 10,000. A block counts once,
   * since like rows often lie together.
   */
  void predict(double share) {
    double expected = share * wanted;
    int rank = (int) Math.ceil(expected + 3.3 * Math.sqrt(expected) + 2);
    if (rank < wanted && rank <= bests) {
      Arrays.sort(blockBests, 0, bests);
      latestBlock = -1;
      bests = Math.min(bests, wanted);
      lower(blockBests[rank - 1] / scale);
    }
  }

  private void guess(long key) {
    if (likeliest.size() < wanted) {
      likeliest.add(key);
    } else if (key > likeliest.peek()) {
      likeliest.replaceLeast(key);
    } else {
      return;
    }
    if (likeliest.size() == wanted) {
      lower(Double.longBitsToDouble(-likeliest.peek()) / scale);
    }
  }

  private void dropFarRows() {
    long beyond = LongHeap.entry(Math.nextUp(reach), 0);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      entries[kept] = entries[i];
      kept += entries[i] < beyond ? 1 : 0;
    }
    size = kept;
  }

  /** Moves the rows that are not yet {@code offered} to the batch, the likeliest first. */
  void drain(BitSet offered, CandidateBatch batch) {
    dropFarRows();
    if (wanted > 0) {
      Arrays.sort(entries, 0, size);
    }
    for (int i = 0; i < size; i++) {
      int row = LongHeap.item(entries[i]);
      if (!offered.get(row)) {
        offered.set(row);
        batch.add(row, slack.bound(LongHeap.key(entries[i]), 0));
      }
    }
    size = 0;
  }
}
