package io.sextant.cli;

import io.sextant.Search;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to find for each query, or each left record. */
final class FindOptions extends RadiusOptions {
  @Option(
      names = "-k",
      paramLabel = "N",
      description = "Find the N nearest, of all or of those that match.")
  @Nullable Integer k;

  @Option(names = "--ties", description = "With -k, also find all that tie for the last place.")
  boolean ties;

  @Option(names = "--count", description = "Print the number of hits, not the hits.")
  boolean count;

  Search search() {
    WrongCall.check(
        k != null || isLimited(),
        "say what to find: -k N for the N nearest, or --radius R for all within R"
            + " (or --min-similarity S)");
    WrongCall.check(k == null || k >= 1, "-k must be at least 1");
    WrongCall.check(k != null || !ties, "--ties needs -k");
    return ties ? search(k).withTies() : search(k);
  }
}
