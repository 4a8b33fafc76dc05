package io.sextant.internal.quality;

import io.sextant.internal.algebra.RoundNumbers;
import io.sextant.quality.Distribution;
import io.sextant.quality.Profile.Suggestion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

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

  static Suggestion suggest(Distribution nearest, boolean whole) {
    if (nearest.count() < FEWEST) {
      return none("There are too few records to tell near-duplicates from chance.");
    } else if (nearest.shareWithin(0) == 1) {
      return none("Every sampled record has an exact duplicate, so none shows how far others lie.");
    }
    Optional<Valley> deepest =
        candidates(nearest, whole).stream()
            .filter(valley -> valley.isClear(nearest))
            // A valley above near-duplicates is more useful than one above exact duplicates alone.
            .min(
                Comparator.<Valley, Boolean>comparing(valley -> valley.onlyZerosBelow(nearest))
                    .thenComparingDouble(valley -> (valley.inside + 1.0) / valley.peak));
    return deepest
        .map(valley -> valley.suggestion(nearest, whole))
        .orElse(
            none("The nearest-neighbour distances have no valley, so judge by the example pairs."));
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

  private boolean isClear(Distribution nearest) {
    return peak > 2 * inside
        && peak - inside
            >= (narrow ? STANDARD_ERRORS_IF_NARROW : STANDARD_ERRORS) * Math.sqrt(peak + inside)
        && 1 - nearest.shareWithin(start + width) >= LEAST_BACKGROUND;
  }

  /** Returns whether the way from 0 to the valley is about as sparse as the valley. */
  private boolean onlyZerosBelow(Distribution nearest) {
    return nearest.between(0, start).count() <= 2 * inside * (start / width);
  }

  private Suggestion suggestion(Distribution nearest, boolean whole) {
    boolean exact = onlyZerosBelow(nearest);
    // A false match costs more than a missed one, so the radius keeps to the near side.
    double nearSide = start == 0 ? 0 : nearest.between(-1, start).quantile(1);
    double aim = Math.max(Math.sqrt(nearSide) * Math.sqrt(start + width), nearSide + width / 4);
    double round = exact ? 0 : RoundNumbers.near(aim, (aim - nearSide) / 2);
    double radius = whole ? Math.floor(round) : round;
    String reason =
        exact
            ? "%.1f%% of the records have an exact duplicate, and a valley separates them from the rest."
            : "%.1f%% of the records have a neighbour this near, and a valley separates them from the rest.";
    return new Suggestion(
        OptionalDouble.of(radius),
        String.format(Locale.ROOT, reason, 100 * nearest.shareWithin(radius)));
  }
}
