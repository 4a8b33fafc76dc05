package io.sextant.cli;

import io.sextant.Search;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to find for each query, or each left record. */
final class FindOptions {
  @Option(names = "-k", paramLabel = "N", description = "Find the N nearest.")
  @Nullable Integer k;

  @Option(
      names = {"-r", "--radius"},
      paramLabel = "R",
      description = "Find all at a distance of at most R. Combines with -k.")
  @Nullable Double radius;

  @Option(
      names = "--min-similarity",
      paramLabel = "S",
      description =
          "Find all with a similarity of at least S, under a measure that has one, such as"
              + " tanimoto. Combines with -k.")
  @Nullable Double minSimilarity;

  @Option(names = "--ties", description = "With -k, also find all that tie for the last place.")
  boolean ties;

  @Option(names = "--count", description = "Print the number of hits, not the hits.")
  boolean count;

  Search search() {
    WrongCall.check(
        k != null || radius != null || minSimilarity != null,
        "say what to find: -k N for the N nearest, or --radius R for all within R"
            + " (or --min-similarity S)");
    WrongCall.check(k == null || k >= 1, "-k must be at least 1");
    WrongCall.check(radius == null || radius >= 0, "--radius must be at least 0");
    WrongCall.check(k != null || !ties, "--ties needs -k");
    double within = radius == null ? Double.POSITIVE_INFINITY : radius;
    Search search = k == null ? Search.within(within) : Search.nearest(k).andWithin(within);
    if (minSimilarity != null) {
      WrongCall.check(radius == null, "give --radius or --min-similarity, not both");
      WrongCall.check(
          Math.abs(minSimilarity) <= 1, "--min-similarity must be from -1 to 1, such as 0.7");
      search = search.andSimilarAtLeast(minSimilarity);
    }
    return ties ? search.withTies() : search;
  }

  /** Returns whether {@code metric} has a similarity, and refuses a threshold on one it lacks. */
  boolean checkSimilarity(Metric<?> metric) {
    boolean has = metric.facts().contains(Fact.HAS_SIMILARITY);
    WrongCall.check(
        has || minSimilarity == null,
        "this metric has no similarity; use --radius, or a --metric that has one, such as"
            + " normalized-levenshtein, jaccard, tanimoto or cosine");
    return has;
  }
}
