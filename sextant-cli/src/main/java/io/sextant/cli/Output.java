package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.report.Page;
import io.sextant.io.Header;
import io.sextant.io.Labelled;
import io.sextant.io.OutputFile;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A command's open outputs. No file appears before the commit. */
final class Output implements Closeable {
  /** What a command can write. */
  enum Kind {
    RESULTS("--output"),
    STATS("--stats"),
    REPORT("--report"),
    MODEL("--save-model");

    final String option;

    Kind(String option) {
      this.option = option;
    }
  }

  final OutputFormat format;

  private final OutputStream standardOutput;
  private final Map<Kind, OutputFile> files = new LinkedHashMap<>();
  private final boolean raw;

  Output(OutputStream standardOutput, Map<Kind, Path> paths, OutputFormat format, boolean raw)
      throws IOException {
    this.standardOutput = standardOutput;
    this.format = format;
    this.raw = raw;
    try {
      for (Map.Entry<Kind, Path> path : paths.entrySet()) {
        files.put(path.getKey(), OutputFile.create(path.getValue()));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  boolean wants(Kind kind) {
    return files.containsKey(kind);
  }

  /** Returns the stream of a file that is {@linkplain #wants wanted}. */
  OutputStream stream(Kind kind) {
    return Objects.requireNonNull(files.get(kind)).stream();
  }

  OutputStream results() {
    return wants(Kind.RESULTS) ? stream(Kind.RESULTS) : standardOutput;
  }

  /**
   * Adds the kept columns to {@code header}, after {@code prefix}, and "kept_" if that is taken.
   */
  static Header withKept(Header header, String prefix, Labelled data) {
    for (String kept : data.keptNames()) {
      String name = prefix + kept;
      while (header.names().contains(name)) {
        name = "kept_" + name;
      }
      header.text(name);
    }
    return header;
  }

  TableWriter table(Header header) throws IOException {
    return format.open(results(), header, raw);
  }

  /** Puts one finished file in place early, so that {@code | head} on the results spares it. */
  void commit(Kind kind) throws IOException {
    try (OutputFile file = files.remove(kind)) {
      if (file != null) {
        file.commit();
      }
    }
  }

  void commit(Page report) throws IOException {
    report.writeTo(stream(Kind.REPORT));
    commit(Kind.REPORT);
  }

  void commit(Stats figures) throws IOException {
    if (wants(Kind.STATS)) {
      stream(Kind.STATS).write(figures.toJson().getBytes(UTF_8));
    }
    for (Kind kind : Kind.values()) {
      commit(kind);
    }
  }

  /** Discards whatever was not committed. */
  @Override
  public void close() throws IOException {
    for (OutputFile file : files.values()) {
      file.close();
    }
  }
}
