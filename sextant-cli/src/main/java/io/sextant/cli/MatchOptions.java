package io.sextant.cli;

import io.sextant.io.DataReader;
import picocli.CommandLine.Option;

/** Which records may match, beside their distance. */
final class MatchOptions {
  static final String NO_MATCH = "can match nothing";

  @Option(names = "--ignore-case", description = "Fold the case of compared text, and of keys.")
  boolean ignoreCase;

  @Option(
      names = "--same",
      paramLabel = "C",
      split = ",",
      description = "Match only records that agree in all these columns. Repeatable.")
  String[] same = {};

  @Option(
      names = "--different",
      paramLabel = "C",
      split = ",",
      description = "Match only records that differ in each of these columns. Repeatable.")
  String[] different = {};

  void prepare(DataReader reader) {
    reader.ignoreCase(ignoreCase).same(same).different(different);
  }

  boolean hasKeys() {
    return same.length + different.length > 0;
  }
}
