package io.sextant.internal.cost;

/**
 * Estimated times of the built-in distances, in the unit of {@link FilterCosts}. Each is a fixed
 * time for a call, and a time for each unit of an object's mean size.
 */
public final class DistanceCosts {
  /** A time that grows in proportion to a size. */
  public record LinearCost(double fixed, double perUnit) {
    public double of(double units) {
      return fixed + perUnit * units;
    }
  }

  /** Bit strings, by their 64-bit words. */
  public static final LinearCost BITS = new LinearCost(2, 0.6);

  /** Sets, by their tokens. */
  public static final LinearCost SETS = new LinearCost(8, 1);

  /** Sparse vectors and TF-IDF, by their terms. */
  public static final LinearCost SPARSE = new LinearCost(20, 3);

  /** Jaro-Winkler, by letters. */
  public static final LinearCost JARO = new LinearCost(10, 2);

  /** Hamming distance, by letters. */
  public static final LinearCost HAMMING = new LinearCost(3, 1.0 / 16);

  /** Hamming distance between ambiguity codes, by letters. */
  public static final LinearCost IUPAC_HAMMING = new LinearCost(15, 0.25);

  /** Edits to any run of a text, by the text's letters. */
  public static final LinearCost INFIX = new LinearCost(60, 1.5);

  /** A substitution matrix that is looked up in vector lanes, by letters. */
  public static final LinearCost SUBSTITUTION_IN_LANES = new LinearCost(3, 0.4);

  /** Any other substitution matrix, by letters. */
  public static final LinearCost SUBSTITUTION = new LinearCost(3, 1);

  /** Hausdorff distance, by a curve's numbers. */
  public static final LinearCost HAUSDORFF = new LinearCost(40, 6);

  /** A look-up in a precomputed matrix. */
  public static final double PRECOMPUTED = 3;

  // Vector distances that do not stop early, by dimensions. The powers are Minkowski's: a whole
  // one above 2 has a kernel of its own, and any other needs a call of pow for each number.
  public static final LinearCost BYTE_VECTOR = new LinearCost(8, 0.08);
  public static final LinearCost VECTOR = new LinearCost(8, 0.3);
  public static final LinearCost WHOLE_POWER = new LinearCost(8, 0.5);
  public static final LinearCost ANY_POWER = new LinearCost(8, 30);
  public static final LinearCost EARTH_MOVER = new LinearCost(8, 2);
  public static final LinearCost HAVERSINE = new LinearCost(8, 5);
  public static final LinearCost JENSEN_SHANNON = new LinearCost(8, 10);

  /** One row in a scan of one-word bit strings, which skips the scorer. */
  public static final double WORD_SIEVE = 0.5;

  /** One row in a Manhattan or Chebyshev scan that skips the scorer, by its bytes. */
  public static final LinearCost NORM_SIEVE = new LinearCost(6, 0.06);

  // Cutting one object into keys: by words for bit strings, and otherwise by letters.
  public static final LinearCost BIT_KEYS = new LinearCost(3, 1);
  public static final LinearCost SEQUENCE_KEYS = new LinearCost(10, 3);
  public static final LinearCost EDIT_KEYS = new LinearCost(30, 3);

  // What one pivot costs, in scans. A pivot measures every row in full, where a scan of series
  // rules most out early by its bounds; the better those are, the less pivots can gain.
  public static final double ALIGNMENT_SCANS_PER_PIVOT = 10;
  public static final double HAUSDORFF_SCANS_PER_PIVOT = 40;
  public static final double FRECHET_SCANS_PER_PIVOT = 100;

  private DistanceCosts() {}

  /** Short texts share vector lanes; longer ones take a step for each 64 letters of each column. */
  public static double edits(double letters) {
    return letters <= Long.SIZE ? 8 + 1.5 * letters : letters * (1.5 + 0.6 * letters / Long.SIZE);
  }

  /** Edits with weights fill a table of letters by letters. */
  public static double weightedEdits(double letters) {
    return 10 + letters + letters * letters / 32;
  }

  /** An alignment of series fills a table of points by points. */
  public static double alignment(double points, int axes) {
    return 50 + points * axes * (6 + points / 10);
  }

  /** Tree edits fill a table of nodes by nodes. */
  public static double treeEdits(double nodes) {
    return 100 + nodes * nodes;
  }
}
