package io.sextant.cli.option;

import io.sextant.table.spec.UsageException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The queries that are typed on the command line. */
public final class QueryOption {
  @Option(
      names = "--query",
      paramLabel = "TEXT",
      description = "A query, in place of QUERIES: a text, or numbers like '1.5 2'. Repeatable.")
  List<String> typed = new ArrayList<>();

  /** Returns the typed queries, which must be none if there is a file of them. */
  public List<String> values(boolean hasFile, boolean required) {
    UsageException.check(
        !required || hasFile || !typed.isEmpty(),
        "give a file of queries after DATA, or --query TEXT");
    UsageException.check(!hasFile || typed.isEmpty(), "give QUERIES or --query, not both");
    // The JVM decodes arguments by the locale, and leaves this mark where it fails.
    UsageException.check(
        typed.stream().noneMatch(query -> query.contains("\uFFFD")),
        "--query holds bytes that the locale cannot decode; use a UTF-8 locale, or a file");
    return typed;
  }
}
