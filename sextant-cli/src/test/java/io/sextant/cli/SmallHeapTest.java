package io.sextant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * In a heap of 64 MB, what is past a limit is refused, and a lack of memory says what to change.
 */
class SmallHeapTest {
  private static final String JOIN = "join -r 1";
  private static final String RAISE = "SEXTANT_JAVA_OPTS=-Xmx";

  /** Keeps all that it takes, as a cache would, and prefers a helper's thread to do so. */
  private static final String GREEDY_METRIC =
      """
      import io.sextant.metric.*;
      import java.util.*;

      public class Greedy implements Metric<String> {
        static final List<long[]> KEPT = Collections.synchronizedList(new LinkedList<>());

        public double distance(String a, String b) {
          if (a.equals("deep") || b.equals("deep")) return 1 + distance(a, b);
          if (Thread.currentThread().getName().equals("main") && KEPT.isEmpty()) {
            java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
            return 1;
          }
          while (true) KEPT.add(new long[100]);
        }

        public Set<Fact> facts() {
          return Set.of(Fact.THREAD_SAFE);
        }
      }
      """;

  private record Case(String command, int status, String message) {}

  private final List<Case> cases = new ArrayList<>();

  @TempDir Path folder;

  /** Runs each argument as a command, and prints its status and errors on a line. */
  static final class Child {
    public static void main(String[] commands) {
      for (String command : commands) {
        Run run = Run.writingTo(OutputStream.nullOutputStream(), "", (Object[]) command.split(" "));
        System.out.println(run.status() + "\t" + run.err().replaceAll("\\R", "|"));
      }
    }

    private Child() {}
  }

  @Test
  void eachEndsInALineThatSaysWhy() throws IOException {
    addSizesThatReadingReveals();
    addSizesThatHeadersClaim();
    addLacksOfMemory();
    addDenseGroups();
    List<String> command =
        Run.java(
            "-Xmx64m", "-XX:MaxDirectMemorySize=8m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    command.add(Child.class.getName());
    cases.forEach(each -> command.add(each.command));
    Run child = Programs.run(new ProcessBuilder(command).directory(folder.toFile()));

    assertThat(child.err()).doesNotContain("Exception", "Error");
    List<String> lines = child.out().lines().toList();
    assertThat(lines).hasSameSizeAs(cases);
    assertThat(cases)
        .allSatisfy(each ->
            assertThat(lines.get(cases.indexOf(each)))
                .startsWith(each.status + "\t")
                .contains(each.message)
                .doesNotContain("bug in", "Exception")
                .matches("([^|]*\\|){0,2}"));
    assertThat(folder.toFile().list()).noneMatch(name -> name.matches("out.*|.*\\.part"));
  }

  private void addSizesThatReadingReveals() throws IOException {
    refuse("long.txt", "a".repeat(5_000_000), "characters (a larger -Xmx raises it)");
    refuse("open.csv", "a,b\n1,\"" + "xxxxxxx\n".repeat(600_000), "never closed");
    refuse("wide.txt", "1 ".repeat(1_100_000), "cells (a larger");
    refuse("wide.csv", "1,".repeat(1_100_000), "cells (a larger");
    refuse("long.fa", ">a\n" + ("A".repeat(999) + "\n").repeat(9000), "letters (a larger");
    String trees = JOIN + " --metric tree-edit";
    fail(trees, "deep.txt", "{".repeat(1_000_000), "1,000 levels");
    fail(trees, "bushy.txt", "{" + "{}".repeat(500_000) + "}", "10,000 nodes");
  }

  private void addSizesThatHeadersClaim() throws IOException {
    refuse("rows.npy", npy("False", "3000000000, 2"), "limit is 2000000000");
    refuse("axes.npy", npy("False", "1, 2000000"), "1048576 are allowed");
    refuse("cut.npy", npy("False", "2000000000, 1000000"), "cut short");
    refuse("fortran.npy", npy("True", "2000000000, 1000000"), "cut short");
    refuse("header.npy", "\u0093NUMPY\2\0" + bytes("ffffff7f"), "header is damaged");
    refuse("a.fvecs", bytes("ffffff7f"), "1048576 are allowed");
    refuse("a.fps", "#FPS1\n#num_bits=999999999\n", "from 1 to 16777216");
    fail(JOIN + " --metric euclidean", "a.vec", "2000000000 999999999\na 1 2\n", "line 2");
    refuse("a.xz", bytes("fd377a585a000004e6d6b44602002101240000005e1fc7f9"), "xz dictionary");
    refuse("a.zst", bytes("28b52ffd00a009000041"), "zstd window");
    // Both headers have sound checksums, and claim a gigabyte or more.
    write("a.model", bytes("895358544d444c0a00000001000000004000000000000000bfbe3105"));
    write("words.txt", "a\nb\nc\nd\n");
    cases.add(new Case("embed words.txt --model a.model", 1, "cut short"));
    Files.createDirectory(folder.resolve("a.index"));
    write(
        "a.index/commit.sxt",
        bytes(
            "895358544944580a01000000434d4d544000000000000000ffffff7f00000000"
                + "00".repeat(28)
                + "d1f2eb6e"));
    cases.add(new Case("index info a.index", 1, "outside the file"));
  }

  private void addLacksOfMemory() throws IOException {
    String rows = ("1,".repeat(999) + "1\n").repeat(9000);
    fail(JOIN + " -o out.csv", "reading.csv", rows, RAISE);
    String vectors = npy("False", "100, 100000") + "\1".repeat(10_000_000);
    fail(JOIN + " -o out.csv --stats out.json", "building.npy", vectors, RAISE);
    write("Greedy.java", GREEDY_METRIC);
    String search = "search words.txt --metric Greedy.java -k 1 --threads 2 -o out.csv";
    cases.add(new Case(search + " --query deep", 1, "SEXTANT_JAVA_OPTS=-Xss"));
    cases.add(new Case(search + " --query a".repeat(200), 1, RAISE));
  }

  private void addDenseGroups() throws IOException {
    write("equal.txt", "CASSLGF\n".repeat(200_000));
    cases.add(new Case("dedupe equal.txt -r 1", 0, "and kept 1|"));
    Random random = new Random(1);
    write(
        "points.txt",
        Stream.generate(() -> random.nextInt(999) + " " + random.nextInt(999) + "\n")
            .limit(50_000)
            .collect(Collectors.joining()));
    cases.add(new Case("dedupe points.txt -r 2000", 0, "and kept 1|"));
  }

  private void refuse(String name, String content, String message) throws IOException {
    fail(JOIN, name, content, message);
  }

  private void fail(String command, String name, String content, String message)
      throws IOException {
    write(name, content);
    cases.add(new Case(command + " " + name, 1, message));
  }

  private void write(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content, ISO_8859_1);
  }

  private static String npy(String fortran, String shape) {
    return CasesTest.npyHeader("|u1", fortran, shape);
  }

  private static String bytes(String hex) {
    return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
  }
}
