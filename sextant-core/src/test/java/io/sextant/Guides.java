package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Ties the Java examples of a page under docs/ to the test that runs them. */
public final class Guides {
  private Guides() {}

  public static void assertExamplesStandIn(String page, Class<?> test) throws IOException {
    String guide = Files.readString(Path.of("../docs", page));
    String source =
        Files.readString(Path.of("src/test/java", test.getName().replace('.', '/') + ".java"));
    assertThat(Pattern.compile("(?s)```java(.*?)```").matcher(guide).results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example.group(1)));
  }
}
