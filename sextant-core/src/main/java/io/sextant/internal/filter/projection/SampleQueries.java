package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.run.Workers;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Uses some sampled rows as queries on the others, to estimate what each filter would pass. */
final class SampleQueries {
  private static final int PROBES = 16;
  private static final int MOST_POINTS = 1024;

  /** The neighbours whose distances give the intrinsic dimension. */
  private static final int NEIGHBOURS = 16;

  /** The fewest points of a sample that can be probed. */
  static final int FEWEST_POINTS = 2 * NEIGHBOURS;

  /** The nearest rows that a query is taken to reach, if no radius is known. */
  private static final int USUAL_K = 32;

  private final Workers workers;

  /** The sampled rows' points, and after them the probes'. */
  private final float[][] points;

  private final int sampled;
  private final double[][] distances;
  private final double[] radii = new double[PROBES];
  private final double dimension;
  private final boolean hasRadius;

  /** Probes a sample of {@code rows} rows, at {@code radius} unless that is infinite. */
  SampleQueries(CentredSample sample, int rows, double radius, Workers workers) {
    this.workers = workers;
    hasRadius = Double.isFinite(radius);
    float[][] thinned = sample.thinned(MOST_POINTS);
    sampled = thinned.length;
    points = Arrays.copyOf(thinned, sampled + PROBES);
    for (int probe = 0; probe < PROBES; probe++) {
      points[pointOf(probe)] = sample.asQuery(points[rowOf(probe)]);
    }
    distances = between(points);
    double logs = 0;
    for (int probe = 0; probe < PROBES; probe++) {
      double[] sorted = distances[probe].clone();
      sorted[rowOf(probe)] = 0;
      Arrays.sort(sorted);
      radii[probe] = Math.max(sorted[NEIGHBOURS], Float.MIN_NORMAL);
      for (int rank = 1; rank < NEIGHBOURS; rank++) {
        logs += Math.log(radii[probe] / Math.max(sorted[rank], Float.MIN_NORMAL));
      }
    }
    // The estimate of Levina and Bickel (2004): rows within r grow as r to the dimension.
    dimension = Math.min(points[0].length, PROBES * (NEIGHBOURS - 1) / logs);
    double shrink = Math.pow((double) USUAL_K / rows * sampled / NEIGHBOURS, 1 / dimension);
    Arrays.setAll(radii, i -> hasRadius ? radius * sample.scale : radii[i] * shrink);
  }

  private int pointOf(int probe) {
    return sampled + probe;
  }

  /** Returns the row that a probe was made from, which does not count as its neighbour. */
  private int rowOf(int probe) {
    return probe * sampled / PROBES;
  }

  /** Returns each probe's distance to each row, given one vector for each point. */
  private double[][] between(float[][] vectors) {
    double[][] table = new double[PROBES][sampled];
    workers.split(
        sampled * PROBES,
        (from, to) -> {
          for (int pair = from; pair < to; pair++) {
            int probe = pair % PROBES;
            table[probe][pair / PROBES] = distance(vectors[pointOf(probe)], vectors[pair / PROBES]);
          }
        });
    return table;
  }

  private static double distance(float[] a, float[] b) {
    float even = 0;
    float odd = a.length % 2 == 0 ? 0 : (a[0] - b[0]) * (a[0] - b[0]);
    for (int i = a.length % 2; i < a.length; i += 2) {
      even += (a[i] - b[i]) * (a[i] - b[i]);
      odd += (a[i + 1] - b[i + 1]) * (a[i + 1] - b[i + 1]);
    }
    return Math.sqrt(even + odd);
  }

  boolean hasRadius() {
    return hasRadius;
  }

  double intrinsicDimension() {
    return dimension;
  }

  /** Returns the share of rows that pass, if each code is off by this share of its length. */
  double passingCodes(double error) {
    float[] centre = new float[points[0].length];
    double[] errors = new double[points.length];
    Arrays.setAll(errors, i -> error * distance(points[i], centre));
    return passing((probe, i) -> distances[probe][i] - errors[i] - errors[pointOf(probe)]);
  }

  /** Returns the share of rows that pass the head of a cascade, and then each of its stages. */
  double[] passingLevels(Cascade cascade) {
    Projection.Tile tile = cascade.projection().sampled(points);
    double[] shares = new double[1 + cascade.stages().size()];
    for (int level = 0; level < shares.length; level++) {
      int axes = level == 0 ? cascade.headLength() - 1 : cascade.stages().get(level - 1).end;
      float[][] codes = new float[points.length][axes + 1];
      for (int i = 0; i < points.length; i++) {
        tile.copy(i, axes, codes[i]);
        codes[i][axes] = tile.leftOut(i, axes);
      }
      double[][] bounds = between(codes);
      shares[level] = passing((probe, i) -> bounds[probe][i]);
    }
    return shares;
  }

  /** Returns the points of the sample that are not probed. */
  float[][] others(CentredSample sample) {
    Set<float[]> probed = Collections.newSetFromMap(new IdentityHashMap<>());
    Collections.addAll(probed, points);
    return Arrays.stream(sample.points).filter(p -> !probed.contains(p)).toArray(float[][]::new);
  }

  /**
   * The probes' distances to the points, by ever more leading coordinates and the length left out.
   */
  final class Heads {
    private final Projection.Tile tile;
    private final float[] coordinates = new float[points.length];
    private final float[] leftOutSquares = new float[points.length];
    private final float[][] sums = new float[PROBES][sampled];
    private final float[][] squares = new float[PROBES][sampled];
    private int axes;

    Heads(Projection projection) {
      tile = projection.sampled(points);
      for (int i = 0; i < points.length; i++) {
        leftOutSquares[i] = (float) (tile.length(i) * tile.length(i));
      }
    }

    /** Takes in the axes up to {@code end}, and returns the greatest squared distance. */
    float extendTo(int end) {
      for (; axes < end; axes++) {
        readAxis();
        for (int probe = 0; probe < PROBES; probe++) {
          addSquares(sums[probe], coordinates[pointOf(probe)], sums[probe]);
        }
      }
      for (int i = 0; i < points.length; i++) {
        coordinates[i] = (float) Math.sqrt(Math.max(0, leftOutSquares[i]));
      }
      float greatest = 0;
      for (int probe = 0; probe < PROBES; probe++) {
        addSquares(sums[probe], coordinates[pointOf(probe)], squares[probe]);
        greatest = Math.max(greatest, greatest(squares[probe]));
      }
      return greatest;
    }

    private void readAxis() {
      for (int i = 0; i < points.length; i++) {
        coordinates[i] = tile.coordinate(i, axes);
        leftOutSquares[i] -= coordinates[i] * coordinates[i];
      }
    }

    private void addSquares(float[] before, float own, float[] after) {
      for (int i = 0; i < before.length; i++) {
        after[i] = before[i] + (coordinates[i] - own) * (coordinates[i] - own);
      }
    }

    private static float greatest(float[] values) {
      float greatest = 0;
      for (float value : values) {
        greatest = value > greatest ? value : greatest;
      }
      return greatest;
    }

    /**
     * Returns the share of rows whose {@link LeadingCode}s pass, if they are off by so many steps.
     */
    double passing(double step, double error) {
      int passed = 0;
      for (int probe = 0; probe < PROBES; probe++) {
        int limit = LeadingCode.limit(radii[probe] / step + error);
        // A probe finds itself.
        passed += atMost(squares[probe], (float) (0.5 / (step * step)), limit) - 1;
      }
      return (double) Math.max(0, passed) / PROBES / sampled;
    }

    private static int atMost(float[] squares, float factor, int limit) {
      int count = 0;
      for (float square : squares) {
        count += (short) ((int) (square * factor) + Short.MIN_VALUE) <= limit ? 1 : 0;
      }
      return count;
    }
  }

  private interface PairBounds {
    double between(int probe, int point);
  }

  private double passing(PairBounds bounds) {
    int passed = 0;
    for (int probe = 0; probe < PROBES; probe++) {
      for (int i = 0; i < sampled; i++) {
        passed += i != rowOf(probe) && bounds.between(probe, i) <= radii[probe] ? 1 : 0;
      }
    }
    return (double) passed / PROBES / sampled;
  }
}
