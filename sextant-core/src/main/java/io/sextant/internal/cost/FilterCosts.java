package io.sextant.internal.cost;

/**
 * The numbers by which plans are compared. Times are in nanoseconds on one thread. They are rough,
 * and only their ratios matter: a wrong one can cost time, but never changes an answer. No clock is
 * read for a built-in metric, so the same data gets the same plan on every machine.
 *
 * <p>The times of the filters over points were fitted on an AVX2 machine. The other numbers are
 * estimates, and each comment says what the number stands for.
 */
public final class FilterCosts {
  // Any filter

  /** Rows below which a built-in metric scans as fast as any filter starts. */
  public static final int FEW_ROWS = 256;

  /** The share of a scan's time that a filter is assumed to take, where nothing more is known. */
  public static final double FILTERED_SHARE = 0.15;

  // The overlap filter

  /** Time to set up a query. */
  public static final double OVERLAP_QUERY = 500;

  /** Time to add one feature's bit for one row; an instruction adds hundreds. */
  public static final double OVERLAP_BIT = 0.004;

  /** Time for each size of row in a search for the nearest, which returns to it several times. */
  public static final double OVERLAP_RANKED_SIZE = 1500;

  /** The scans that take as long as building the posting lists of sparse vectors. */
  public static final int POSTINGS_BUILD_SCANS = 8;

  /** Time to index a row, its features aside. */
  public static final double OVERLAP_BUILD_ROW = 40;

  /** Time to index one feature of a row. */
  public static final double OVERLAP_BUILD_FEATURE = 8;

  // Key tables

  /** Time to build an entry. A row has at least one, so no table takes less than this a row. */
  public static final double KEY_BUILD_ENTRY = 40;

  /** Time to set up a query. */
  public static final double KEY_QUERY = 300;

  /** Time to find the bucket of one key. */
  public static final double KEY_PROBE = 45;

  /** Time to compare one entry's sketch with the query's. */
  public static final double KEY_SKETCH = 1;

  /** Time to fetch a row that passes the sketch, and lies far from the last one in memory. */
  public static final double KEY_PASSED_ENTRY = 10;

  /** The share of the time that a larger table must save over a smaller one. */
  public static final double KEY_LEAST_GAIN = 0.15;

  /** The most of the main filter's time that a table may take, since the estimates are rough. */
  public static final double KEY_MOST_SHARE = 0.75;

  // The trie and the table of seeds

  /** The share of a scan's time that a query is assumed to take through either. */
  public static final double LOOKUP_SHARE = 0.01;

  /** The scans that take as long as building the trie. */
  public static final double TRIE_BUILD_SCANS = 5;

  /** The scans that take as long as building the table of seeds. */
  public static final double SEED_BUILD_SCANS = 15;

  /** Time to sort a hit of a seed, find its row, and fetch its window from far in memory. */
  public static final double SEED_HIT = 150;

  /** Letters in all below which a scan is about as quick as a look-up. */
  public static final int SEED_FEWEST_LETTERS = 1 << 14;

  /** The mean length from which ruling out whole rows leaves too much to measure. */
  public static final int SEED_SHORTEST_ROW = 4096;

  // The fields of a sum

  /** Time to start a search of one field. */
  public static final double FIELD_QUERY = 400;

  /** Time to offer a row that a field has found, and to fetch it from far in memory. */
  public static final double FIELD_ROW = 15;

  /** The time assumed for a sum that calls a user's function. */
  public static final double FIELD_USER_CALL = 1000;

  /** The share of the parts' times that a scan takes, since it drops most rows after the first. */
  public static final double FIELD_SCAN_SHARE = 0.5;

  /** The scans that take as long as indexing the fields. */
  public static final int FIELD_BUILD_SCANS = 24;

  /** Time to search a field of a few dimensions, which a tree serves, its near values aside. */
  public static final double FIELD_TREE_QUERY = 1000;

  /** The most dimensions for which that holds. */
  public static final int FIELD_TREE_DIMENSIONS = 4;

  // The pivot table

  /** Time that choosing a pivot and coding a distance add to each call of a build. */
  public static final double PIVOT_BUILD_CELL = 100;

  /** Time that a build may take when nobody has said how many queries will repay it. */
  public static final double PIVOT_LONGEST_BUILD = 60e9;

  /** Queries at which the best table, its build included, takes as long as their scans. */
  public static final double PIVOT_BREAK_EVEN_QUERIES = 20;

  /** Time of a call below which measuring a row is quicker than ruling it out from a list. */
  public static final double PIVOT_CHEAP_CALL = 150;

  /** Time of a call from which saving one beats measuring many rows at once, or stopping early. */
  public static final double PIVOT_COSTLY_CALL = 20_000;

  /** Time for a query to sweep one block of rows by one pivot. */
  public static final double PIVOT_SWEEP_BLOCK = 6;

  /** Time for a query to test one listed row against one pivot. */
  public static final double PIVOT_TEST_ROW = 4;

  /** Time for a query to choose its next pivot. */
  public static final double PIVOT_CHOICE = 3000;

  /** Predicting whether one pivot rules out one row takes a dozen vector instructions for 16. */
  public static final double PIVOT_PREDICTED_CELL = 0.5;

  // The filters over points

  /** Time to read one row's cache line in a stage of the cascade. */
  public static final double CASCADE_LINE = 10;

  /** The factor by which a query visits more leaves for each intrinsic dimension of the data. */
  public static final double CASCADE_LEAF_GROWTH = 1.95;

  /** How many times as long a distance takes when the rows are scattered in memory. */
  public static final double SCATTERED_POINT_FACTOR = 3;

  /** How many times as many rows pass a scan while its cut-off falls, as would pass the last. */
  public static final double FALLING_CUTOFF_FACTOR = 3;

  private FilterCosts() {}

  /** Returns the time of one distance between points in a plain scan. */
  public static double pointDistance(long rowBytes) {
    return 8 + 0.08 * (double) rowBytes;
  }

  /** Returns the time to code the rows in blocks. */
  public static double blocksBuild(int rows, int dimensions) {
    return rows * (60 + 3.0 * dimensions);
  }

  /** Returns the time of a query's pass over the blocks, between that in a batch and that alone. */
  public static double blocksPass(int rows, int dimensions) {
    return 2000 + rows * (0.5 + dimensions / 50.0);
  }

  /** Returns the time of a query's pass over the blocks, in a batch and with 512-bit lanes. */
  public static double blocksBatchPass(int rows, int dimensions) {
    return 2000 + rows * (0.2 + dimensions / 140.0);
  }

  /**
   * Returns the time to fit so many axes for a scan over leading coordinates, and to probe them.
   */
  public static double leadingFit(int dimensions, int axes) {
    return 2e7 + dimensions * axes * (150.0 + axes);
  }

  /** Returns the time to code the rows for that scan. */
  public static double leadingBuild(int rows, int dimensions, int axes) {
    return blocksBuild(rows, dimensions) + rows * axes * (3 + dimensions / 80.0);
  }

  /** Returns the time of a query's pass over those codes, measured as {@link #blocksBatchPass}. */
  public static double leadingPass(int rows, int dimensions, int axes) {
    return 3000 + dimensions * axes / 50.0 + rows * (0.08 + axes / 190.0);
  }

  /** Returns the time to measure the byte code of a row that has passed. */
  public static double leadingSurvivor(int dimensions) {
    return 3 + dimensions / 56.0;
  }

  /**
   * Returns the time to build a cascade over so many principal axes, or none. The fixed part is for
   * finding the axes, with the compiling that this takes in a new process.
   */
  public static double cascadeBuild(int rows, int dimensions, int axes) {
    return axes == 0 ? rows * 600.0 : 6e8 + rows * (1500 + dimensions * (2 + axes / 25.0));
  }

  /** Returns the time to project a query, and to visit leaves that hold so many floats each. */
  public static double cascadeWalk(int dimensions, int axes, double leaves, int leafFloats) {
    return 0.1 * dimensions * axes + leaves * (50 + 0.17 * leafFloats);
  }
}
