package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.storage.IndexException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A writer loses no commit, commits no half of a change, and exposes no private file. */
class WriterSafetyTest {
  private static final IndexBuilder<String> WORDS = Index.builder(Metrics.levenshtein());

  @TempDir Path temporary;
  private Path folder = Path.of("");

  /** Adds a word in another process, and prints what came of it. */
  public static void main(String[] arguments) throws IOException {
    try (Index<String> index = WORDS.openForWriting(Path.of(arguments[0]))) {
      index.add("other");
      System.out.println("added");
    } catch (IndexException refusal) {
      System.out.println(refusal.problem());
    }
  }

  private static String addElsewhere(Path index) throws IOException, InterruptedException {
    Process child = ChildJvm.of(WriterSafetyTest.class, index.toString()).start();
    try (BufferedReader output = child.inputReader()) {
      String outcome = output.readLine();
      assertThat(child.waitFor()).isZero();
      return outcome;
    }
  }

  @BeforeEach
  void saveTwoWords() throws IOException {
    folder = temporary.resolve("index");
    WORDS.build(List.of("cat", "dog")).save(folder);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path file : files(from)) {
      Files.copy(file, to.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private List<String> committed() throws IOException {
    try (Index<String> index = WORDS.open(folder)) {
      return index.ids().mapToObj(id -> index.entry(id).orElseThrow().item()).toList();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS) // It cannot read a locked file.
  void theLockOutlastsABackupAndDoesNotReachTheCopy() throws Exception {
    Path backup = temporary.resolve("backup");
    try (Index<String> index = WORDS.openForWriting(folder)) {
      index.add("mine");
      copy(folder, backup);
      assertThat(addElsewhere(folder)).isEqualTo("LOCKED");
      assertThat(addElsewhere(backup)).isEqualTo("added");
    }
    assertThat(addElsewhere(folder)).isEqualTo("added");
    assertThat(committed()).containsExactly("cat", "dog", "mine", "other");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("writer"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommitRefusesAnIndexThatChangedUnderIt() throws IOException {
    Path other = temporary.resolve("other");
    copy(folder, other);
    try (Index<String> index = WORDS.openForWriting(other)) {
      index.add("other");
    }
    Index<String> index = WORDS.openForWriting(folder);
    index.add("mine");
    copy(other, folder);
    assertThatThrownBy(index::commit)
        .isInstanceOfSatisfying(
            IndexException.class,
            refusal -> assertThat(refusal.problem()).isEqualTo(IndexException.Problem.CHANGED));
    assertThatThrownBy(index::close).hasMessageContaining("changed the index");
    assertThat(committed()).containsExactly("cat", "dog", "other");
  }

  @Test
  void aCommitRefusesToListAFileThatWasDeleted() throws IOException {
    List<Path> before = files(folder);
    try (Index<String> index = Rounds.builder().openForWriting(folder)) {
      index.addAll(numbers(600));
      Files.delete(
          files(folder).stream()
              .filter(file -> !before.contains(file) && file.toString().endsWith(".sxt"))
              .findFirst()
              .orElseThrow());
      assertThatThrownBy(index::commit).hasMessageContaining("changed the index");
      index.rollback();
    }
    assertThat(committed()).containsExactly("cat", "dog");
  }

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(i -> Integer.toString(i * 7919)).toList();
  }

  @Test
  @SuppressWarnings("NullAway") // The nulls are the bad input.
  void closingAfterAChangeThatThrewDropsWhatIsUncommitted() throws IOException {
    List<Consumer<Index<String>>> failing =
        List.of(
            index -> index.add(null),
            index -> index.addAll(Arrays.asList("a", null)),
            index -> index.addAll(Stream.of("x").map(x -> x.substring(2)).iterator()),
            index -> index.addEntries(List.of(new Entry<>("a", "1", List.of())).iterator()),
            index -> index.setNotes(Collections.singletonMap("a", null)));
    for (Consumer<Index<String>> change : failing) {
      try (Index<String> index = WORDS.openForWriting(folder)) {
        index.remove(0);
        assertThatThrownBy(() -> change.accept(index)).isInstanceOf(RuntimeException.class);
      }
      assertThat(committed()).containsExactly("cat", "dog");
    }
    try (Index<String> index = WORDS.openForWriting(folder)) {
      assertThatThrownBy(() -> index.add(null)).isInstanceOf(NullPointerException.class);
      index.rollback();
      index.remove(0);
    }
    try (Index<String> index = WORDS.openForWriting(folder)) {
      index.add("kept");
      assertThatThrownBy(() -> index.add(null)).isInstanceOf(NullPointerException.class);
      index.commit();
      index.add("too");
    }
    assertThat(committed()).containsExactly("dog", "kept", "too");
  }

  @Test
  void anInterruptStopsNoCommitAndStaysSet() throws IOException {
    Index<String> index = WORDS.openForWriting(folder);
    try {
      index.add("one");
      Thread.currentThread().interrupt();
      index.commit();
      index.save(temporary.resolve("copy"));
      index.rollback();
      index.verify();
      assertThat(Thread.interrupted()).isTrue();
      index.add("two");
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> index.nearest("one", 1)).isInstanceOf(RuntimeException.class);
      index.close();
      WORDS.openForWriting(folder).close();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(committed()).containsExactly("cat", "dog", "one", "two");
  }

  @Test
  void anInterruptDuringTheCommitOfCloseLosesNothing() throws IOException {
    AtomicBoolean armed = new AtomicBoolean();
    Codec<String> interrupting =
        new Codec<>(
            "text",
            text -> {
              if (armed.getAndSet(false)) {
                Thread.currentThread().interrupt();
              }
              return Codec.text().encoder().apply(text);
            },
            Codec.text().decoder());
    Metric<String> gap = (a, b) -> Math.abs(a.length() - b.length());
    IndexBuilder<String> builder = Index.builder(gap).codec(interrupting);
    try (Index<String> index = builder.create(temporary.resolve("own"))) {
      index.addAll(List.of("a", "bb"));
      armed.set(true);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(builder.open(temporary.resolve("own")).size()).isEqualTo(2);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void newFilesKeepTheModeOfTheIndex() throws IOException {
    for (String mode : List.of("rw-rw----", "rw-------")) {
      Files.delete(folder.resolve("write.lock"));
      for (Path file : files(folder)) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
      }
      try (Index<String> index = WORDS.openForWriting(folder)) {
        index.add("new");
        index.compact();
      }
      for (Path file : files(folder)) {
        assertThat(Files.getPosixFilePermissions(file))
            .isEqualTo(PosixFilePermissions.fromString(mode));
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rootLeavesAnIndexToItsOwner() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"));
    for (Path file : files(folder)) {
      Files.setAttribute(file, "unix:uid", 1234);
      Files.setAttribute(file, "unix:gid", 4321);
    }
    try (Index<String> index = WORDS.openForWriting(folder)) {
      index.add("new");
    }
    for (Path file : files(folder)) {
      assertThat(Files.readAttributes(file, "unix:uid,gid"))
          .isEqualTo(Map.of("uid", 1234, "gid", 4321));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBuildOnAFullDiskLeavesNoDeletedFileMapped() throws IOException {
    List<String> words = numbers(40_000);
    for (int calls : new int[] {1, 4}) {
      Path full = temporary.resolve("full" + calls);
      FailingDisk disk = new FailingDisk(20, true);
      IndexBuilder<String> builder =
          Index.builder(Metrics.levenshtein()).segmentMemory(2_000_000).disk(disk);
      assertThatThrownBy(
              () -> {
                try (Index<String> index = builder.create(full)) {
                  for (int call = 0; call < calls; call++) {
                    index.addAll(words.subList(0, words.size() / calls));
                  }
                }
              })
          .isInstanceOf(UncheckedIOException.class);
      assertThat(full.toFile().list()).noneMatch(name -> name.startsWith("segment"));
      assertThat(Files.readString(Path.of("/proc/self/maps"))).doesNotContain(full.toString());
    }
  }

  @Test
  void anObjectWhoseIdIsTakenAsAKeyGetsAnother() {
    Index<String> index = WORDS.build(List.of());
    index.addEntries(Stream.of("2", "#2").map(key -> new Entry<>("x", key, List.of())).iterator());
    assertThat(index.addAll(List.of("two", "three"))).isEqualTo(2);
    assertThat(index.ids().mapToObj(id -> index.entry(id).orElseThrow().key()))
        .containsExactly("2", "#2", "##2", "3");
    assertThat(index.idOf("2")).hasValue(0);
    assertThat(index.idOf("##2")).hasValue(2);
  }
}
