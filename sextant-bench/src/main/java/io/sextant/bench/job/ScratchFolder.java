package io.sextant.bench.job;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder, which closing removes. */
final class ScratchFolder implements Closeable {
  private final Path folder;

  ScratchFolder() throws IOException {
    folder = Files.createTempDirectory("sextant-bench");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(folder);
  }
}
