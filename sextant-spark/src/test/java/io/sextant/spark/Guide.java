package io.sextant.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples of docs/spark.md. */
final class Guide {
  /** The project's root; Maven runs tests in the module's folder. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** Some code, and the output that the page shows right below it, or null. */
  record Example(String code, String output) {}

  private Guide() {}

  static List<Example> examples(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```\n(?:\n```text\n(.*?)```)?")
        .matcher(Files.readString(ROOT.resolve("docs/spark.md")))
        .results()
        .map(found -> new Example(found.group(1), found.group(2)))
        .toList();
  }
}
