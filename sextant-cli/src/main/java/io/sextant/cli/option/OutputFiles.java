package io.sextant.cli.option;

import io.sextant.io.OutputFile;
import io.sextant.table.Outputs;
import io.sextant.table.spec.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command's open output files. None appears before it is committed. */
public final class OutputFiles implements Closeable {
  /** Writes a file's content. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private final List<Path> inputs;
  private final Map<String, Path> paths = new HashMap<>();
  private final Map<String, OutputFile> open = new LinkedHashMap<>();

  OutputFiles(List<Path> inputs) {
    this.inputs = inputs;
  }

  /** Returns whether a name stands for standard input or output. */
  public static boolean isStandard(Path file) {
    return file.toString().equals("-");
  }

  /**
   * Opens the file of an option, if it was given. Before the work, a bad path is still cheap to
   * find.
   */
  public void add(String option, @Nullable Path path) throws IOException {
    if (path == null) {
      return;
    }
    UsageException.check(!isStandard(path), option + " takes a file; /dev/stderr is the screen");
    Outputs.checkPath(option, path, inputs);
    for (Map.Entry<String, Path> other : paths.entrySet()) {
      UsageException.check(
          !Outputs.isSameFile(path, other.getValue()),
          other.getKey() + " and " + option + " need different files");
    }
    paths.put(option, path);
    open.put(option, OutputFile.create(path));
  }

  OutputStream stream(String option) {
    return Objects.requireNonNull(open.get(option)).stream();
  }

  /** Writes the file of an option, if it was given, and puts it in place at once. */
  public void write(String option, Contents writer) throws IOException {
    try (OutputFile file = open.remove(option)) {
      if (file != null) {
        writer.writeTo(file.stream());
        file.commit();
      }
    }
  }

  /** Puts the file of an option in place, if it was given. */
  public void commit(String option) throws IOException {
    write(option, _ -> {});
  }

  /** Discards whatever was not committed. */
  @Override
  public void close() throws IOException {
    for (OutputFile file : open.values()) {
      file.close();
    }
  }
}
