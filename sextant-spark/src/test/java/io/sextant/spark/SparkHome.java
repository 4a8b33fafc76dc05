package io.sextant.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The least that Spark takes for an installation, from which it starts processes. */
final class SparkHome {
  private SparkHome() {}

  static Path of(Path folder, List<Path> jars) throws IOException {
    Files.createDirectories(folder.resolve("jars"));
    Files.createFile(folder.resolve("RELEASE"));
    for (Path jar : jars) {
      Path link = folder.resolve("jars").resolve(jar.getFileName());
      if (!Files.exists(link)) {
        Files.createSymbolicLink(link, jar.toAbsolutePath());
      }
    }
    return folder;
  }

  /** Removes the links below {@code folder}, of each of which JUnit would warn. */
  static void unlink(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path link : all.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }
}
