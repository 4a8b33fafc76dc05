package io.sextant.cli;

import io.sextant.Search;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How close two records must be to match. */
class RadiusOptions {
  @Option(
      names = {"-r", "--radius"},
      paramLabel = "R",
      description = "Match at a distance of at most R.")
  @Nullable Double radius;

  @Option(
      names = "--min-similarity",
      paramLabel = "S",
      description =
          "Match at a similarity of at least S, under a measure that has one, such as tanimoto.")
  @Nullable Double minSimilarity;

  final boolean isLimited() {
    return radius != null || minSimilarity != null;
  }

  /** Returns the search for all that match, or for the {@code k} nearest of those. */
  final Search search(@Nullable Integer k) {
    WrongCall.check(radius == null || radius >= 0, "--radius must be at least 0");
    double within = radius == null ? Double.POSITIVE_INFINITY : radius;
    Search search = k == null ? Search.within(within) : Search.nearest(k).andWithin(within);
    if (minSimilarity == null) {
      return search;
    }
    WrongCall.check(radius == null, "give --radius or --min-similarity, not both");
    WrongCall.check(
        Math.abs(minSimilarity) <= 1, "--min-similarity must be from -1 to 1, such as 0.7");
    return search.andSimilarAtLeast(minSimilarity);
  }

  /** Returns whether {@code metric} has a similarity, and refuses a threshold on one it lacks. */
  final boolean checkSimilarity(Metric<?> metric) {
    boolean has = metric.facts().contains(Fact.HAS_SIMILARITY);
    WrongCall.check(
        has || minSimilarity == null,
        "this metric has no similarity; use --radius, or a --metric that has one, such as"
            + " normalized-levenshtein, jaccard, tanimoto or cosine");
    return has;
  }
}
