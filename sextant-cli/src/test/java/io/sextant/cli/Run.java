package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.cli.terminal.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A finished run of the command line. */
record Run(int status, String out, String err) {
  /** The project's root; Maven runs tests in the module's folder. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** Leaves out the note on a guessed format or metric, which nearly every run has. */
  Run {
    err = err.replaceAll("(?m)^sextant: .*: comparing .*, by .*\\R", "");
  }

  /** Returns all that a run prints on standard error, with the note on what was guessed. */
  static String notesOf(String... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Main.run(
        new Streams(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            false,
            false),
        args);
    return err.toString(UTF_8);
  }

  /** Runs in this JVM, with {@code input} as standard input. */
  static Run of(String input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = writingTo(out, input, args);
    return new Run(run.status, out.toString(UTF_8), run.err);
  }

  /** Runs {@code words}, split at blanks, with the next of {@code files} for each {@code {}}. */
  static Run line(String input, String words, Object... files) {
    Iterator<Object> rest = List.of(files).iterator();
    return of(
        input,
        Arrays.stream(words.split(" "))
            .map(word -> word.equals("{}") ? rest.next() : word)
            .toArray());
  }

  static Run writingTo(OutputStream out, String input, Object... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    Streams streams = new Streams(in, out, new PrintStream(err, true, UTF_8), false, false);
    int status =
        Main.run(streams, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
    return new Run(status, "", err.toString(UTF_8));
  }

  /** Returns the start of a command that runs a class of these tests in a JVM of its own. */
  static List<String> java(String... options) {
    List<String> command = new ArrayList<>(List.of(options));
    command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    return command;
  }

  /** Returns a column of the TSV that a successful run printed. */
  List<String> column(String name) {
    assertThat(status).as(err).isZero();
    List<String[]> rows = out.lines().map(line -> line.split("\t", -1)).toList();
    int column = List.of(rows.getFirst()).indexOf(name);
    return rows.stream().skip(1).map(row -> row[column]).toList();
  }

  void assertFailed(int expectedStatus, String... fragments) {
    assertThat(err).startsWith("sextant: ").contains(fragments).doesNotContain("Exception");
    assertThat(err.lines()).hasSizeBetween(1, 2);
    assertThat(out).isEmpty();
    assertThat(status).isEqualTo(expectedStatus);
  }
}
