package io.sextant.internal.quality;

import io.sextant.internal.algebra.RoundNumbers;
import io.sextant.quality.Distribution;
import io.sextant.quality.Profile.Suggestion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;

/**
 * A window of nearest-neighbour distances that holds far fewer than a window as wide on either
 * side: near-duplicates lie below it, and unrelated objects above. Windows of many widths are
 * tried, so no choice of bins decides the result.
 *
 * @param inside the distances above {@code start} and at most {@code start + width}
 * @param peak those in the fullest window below, or that above if it has fewer
 * @param narrow whether the distances span many such windows
 */
record Valley(double start, double width, int inside, int peak, boolean narrow) {
  /** Fewer distances cannot give two peaks that stand out from chance. */
  private static final int FEWEST = 20;

  private static final double STANDARD_ERRORS = 3;

  /** Of many narrow windows, chance leaves some empty and fills others, so they must show more. */
  private static final double STANDARD_ERRORS_IF_NARROW = 5;

  /** Less than this share above a valley is outliers, and not the ordinary objects. */
  private static final double LEAST_BACKGROUND = 0.05;

  /** A window starts within two widths of 0. Narrower gaps lie between fractions, as ⅓ and ½. */
  private static final int STARTS = 4;

  /** Each check of what lies above a valley takes searches. */
  private static final int MOST_CHECKS = 4;

  /**
   * Suggests a radius in the deepest valley above which only unrelated objects lie. Exact copies
   * count for no peak, since they say nothing of how far near-duplicates lie.
   *
   * @param leavesOnlyStrangers says whether the objects with no neighbour within a radius are alone
   */
  static Suggestion suggest(
      Distribution nearest, boolean whole, DoublePredicate leavesOnlyStrangers) {
    Distribution apart = nearest.between(0, Double.MAX_VALUE);
    if (nearest.count() < FEWEST) {
      return none("There are too few records to tell near-duplicates from chance.");
    } else if (nearest.shareWithin(0) == 1) {
      return none("Every sampled record has an exact duplicate, so none shows how far others lie.");
    }
    double[] radii =
        candidates(apart, whole).stream()
            .filter(valley -> valley.isClear(apart, nearest))
            .sorted(Comparator.comparingDouble(valley -> (valley.inside + 1.0) / valley.peak))
            .mapToDouble(valley -> valley.radius(apart, whole))
            .toArray();
    double tooSmall = 0;
    for (int place = 0, checks = 0; place < radii.length && checks < MOST_CHECKS; place++) {
      double radius = radii[place];
      // A radius that matches no further record leaves the same ones.
      if (nearest.countWithin(radius) > nearest.countWithin(tooSmall)) {
        if (leavesOnlyStrangers.test(radius)) {
          return new Suggestion(
              OptionalDouble.of(radius),
              String.format(
                  Locale.ROOT,
                  "%.1f%% of the records have a neighbour this near, and a valley separates them from the rest.",
                  100 * nearest.shareWithin(radius)));
        }
        tooSmall = radius;
        checks++;
      }
    }
    return none(
        (tooSmall > 0
                ? "Near-duplicates lie beyond each valley in the nearest-neighbour distances"
                : "The nearest-neighbour distances have no valley"
                    + (nearest.countWithin(0) > 0 ? ", exact copies aside" : ""))
            + ", so judge by the example pairs.");
  }

  private static Suggestion none(String reason) {
    return new Suggestion(OptionalDouble.empty(), reason);
  }

  private static List<Valley> candidates(Distribution nearest, boolean whole) {
    List<Valley> candidates = new ArrayList<>();
    double range = nearest.between(0, Double.MAX_VALUE).quantile(0.99);
    for (double parts = 2; parts < 1000 && range / parts > Double.MIN_NORMAL; parts *= 1.25) {
      // Even widths, since the bits or the lengths of some data allow only even distances.
      double half = whole ? Math.ceil(range / parts / 2) : range / parts / 2;
      int[] windows = new int[(int) (range / half) + STARTS + 6];
      for (int end = 0; end < windows.length; end++) {
        windows[end] = nearest.countWithin(end * half) - nearest.countWithin((end - 2) * half);
      }
      for (int start = 0; start <= STARTS; start++) {
        int peak = Math.min(most(windows, 0, start + 1), most(windows, start + 4, windows.length));
        candidates.add(new Valley(start * half, 2 * half, windows[start + 2], peak, parts > 5));
      }
    }
    return candidates;
  }

  private static int most(int[] counts, int from, int to) {
    return Arrays.stream(counts, from, to).max().orElseThrow();
  }

  private boolean isClear(Distribution apart, Distribution all) {
    return peak > 2 * inside
        && peak - inside
            >= (narrow ? STANDARD_ERRORS_IF_NARROW : STANDARD_ERRORS) * Math.sqrt(peak + inside)
        && apart.count() - apart.countWithin(start + width) >= LEAST_BACKGROUND * all.count();
  }

  private double radius(Distribution apart, boolean whole) {
    // A false match costs more than a missed one, so the radius keeps to the near side.
    double nearSide = apart.between(0, start).quantile(1);
    double aim = Math.max(Math.sqrt(nearSide) * Math.sqrt(start + width), nearSide + width / 4);
    double round = RoundNumbers.near(aim, (aim - nearSide) / 2);
    return whole ? Math.floor(round) : round;
  }
}
