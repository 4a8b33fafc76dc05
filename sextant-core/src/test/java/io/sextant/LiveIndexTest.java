package io.sextant;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.TestScale;
import io.sextant.join.Joins;
import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replacements, batches, readers that follow a writer, and work in the background. */
class LiveIndexTest {
  private static final Metric<String> EDITS = Metrics.levenshtein();

  @TempDir Path folder;
  private final Random random = new Random(1);
  private final Queue<Runnable> jobs = new ArrayDeque<>();

  private String word() {
    return Long.toString(random.nextLong(1L << 30, 1L << 36), 20);
  }

  private List<String> words(int count) {
    return Stream.generate(this::word).limit(count).toList();
  }

  private static Entry<String> entry(String item, String key) {
    return new Entry<>(item, key, List.of(item));
  }

  private void runJobs() {
    while (!jobs.isEmpty()) {
      jobs.remove().run();
    }
  }

  @Test
  void noSearchMissesARecordThatIsBeingReplaced() throws Exception {
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      Index<String> index = Index.builder(EDITS).background(threads).build(words(2000));
      IntStream.range(0, 10).forEach(n -> index.replace(entry("xyz" + n + n + n, "key" + n)));
      AtomicBoolean done = new AtomicBoolean();
      Future<?> reader =
          threads.submit(() -> {
            for (int n = 0; !done.get(); n = (n + 1) % 10) {
              List<Hit<String>> hits = index.within("xyz" + n + n + n, 1);
              assertThat(hits).extracting(Hit::key).containsExactly("key" + n);
              assertThat(hits.getFirst().cells()).containsExactly(hits.getFirst().item());
            }
          });
      for (int i = 0; i < TestScale.of(2000, 10_000); i++) {
        int n = random.nextInt(10);
        index.replace(entry("xyz" + n + n + n + (char) ('a' + i % 26), "key" + n));
      }
      done.set(true);
      reader.get();
      assertThat(index.size()).isEqualTo(2010);
      index.close();
    }
  }

  @Test
  void aBatchHappensWholeOrNotAtAll() {
    Index<String> index = Index.of(List.of("cat", "dog"), EDITS);
    assertThatThrownBy(() ->
            index.atomically(draft -> {
              draft.removeKey("0");
              draft.replaceEntries(List.of(entry("a", "twice"), entry("b", "twice")).iterator());
            }))
        .isInstanceOf(DuplicateKeyException.class);
    assertThat(index.ids()).containsExactly(0L, 1L);

    List<Index<String>> leaked = new ArrayList<>();
    index.atomically(draft -> {
      assertThat(draft.removeKey("0")).isTrue();
      draft.replace(entry("dig", "1"));
      assertThat(draft.nearest("dog", 5)).extracting(Hit::item).containsExactly("dig");
      assertThat(index.nearest("dog", 5)).extracting(Hit::item).containsExactly("dog", "cat");
      leaked.add(draft);
    });
    assertThat(index.nearest("dog", 5)).extracting(Hit::key).containsExactly("1");
    assertThatThrownBy(() -> leaked.getFirst().add("late"))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aReaderFollowsCommitsWhileItsOldSearchesGoOn() throws IOException {
    Index.of(List.of("cat", "cot", "dog"), EDITS).save(folder);
    try (Index<String> reader = Index.builder(EDITS).open(folder);
        Index<String> writer = Index.builder(EDITS).openForWriting(folder)) {
      Stream<Hit<String>> old = reader.byDistance("cat");
      writer.replace(entry("cut", "0"));
      assertThat(reader.refresh()).isFalse();
      writer.compact();
      writer.commit();
      assertThat(reader.refresh()).isTrue();
      assertThat(reader.refresh()).isFalse();
      assertThat(reader.within("cat", 1)).extracting(Hit::item).containsExactly("cot", "cut");
      assertThat(old.map(Hit::item)).containsExactly("cat", "cot", "dog");

      try (Index<String> other = Index.builder(Metrics.osa()).replace(writer)) {
        other.commit();
      }
      assertThatThrownBy(reader::refresh).isInstanceOf(IndexException.class);
      assertThat(reader.size()).isEqualTo(3);
    }
  }

  @Test
  void aRefreshKeepsTheKeyTablesOfItsSegments() throws IOException {
    List<String> words = words(20_000);
    Index.of(words, EDITS).save(folder);
    try (Index<String> reader = Index.builder(EDITS).background(jobs::add).open(folder);
        Index<String> writer = Index.builder(EDITS).openForWriting(folder)) {
      words.forEach(word -> reader.within(word, 1));
      assertThat(reader.statistics().plan()).as("no query builds it").isNotEqualTo(Plan.KEYS);
      // The first job only finds out when a table will be due.
      runJobs();
      reader.within("any", 1);
      runJobs();
      writer.add("new");
      writer.commit();
      reader.refresh();
      assertThat(reader.within("now", 1)).hasSize(1);
      assertThat(reader.statistics().plan()).isEqualTo(Plan.KEYS);
    }
  }

  /** Each merge and each large addition fits a model, and these must never be taken for another. */
  @Test
  void changesDuringBackgroundMergesKeepTheAnswers() {
    Index<String> index =
        Index.builder(EDITS).plan(Plan.PIVOTS).background(jobs::add).build(List.of());
    Map<Long, String> model = new TreeMap<>();
    for (int step = 0; step < TestScale.of(40, 150); step++) {
      List<String> added = words(List.of(1, 1, 40, 200, 700).get(random.nextInt(5)));
      long id = index.addAll(added);
      for (String word : added) {
        model.put(id++, word);
      }
      long[] gone =
          model.keySet().stream().filter(_ -> random.nextInt(8) == 0).mapToLong(n -> n).toArray();
      index.removeAll(gone);
      Arrays.stream(gone).forEach(model::remove);
      if (random.nextInt(3) == 0 && !jobs.isEmpty()) {
        jobs.remove().run();
      }
      String query = word();
      assertThat(index.nearest(query, 20))
          .isEqualTo(
              model.entrySet().stream()
                  .map(
                      e -> new Hit<>(e.getKey(), e.getValue(), EDITS.distance(query, e.getValue())))
                  .sorted(Comparator.comparingDouble(Hit::distance))
                  .limit(20)
                  .toList());
    }
    runJobs();
    assertThat(index.info().segments()).isLessThan(5);
  }

  @Test
  void searchesLeaveTheirMergeToTheExecutor() {
    Index<String> index = Index.builder(EDITS).background(jobs::add).build(words(3000));
    index.add("new");
    words(1000).forEach(word -> index.nearest(word, 1));
    assertThat(index.info().segments()).isEqualTo(2);
    runJobs();
    assertThat(index.info().segments()).isEqualTo(1);
  }

  @Test
  void aSecondJoinDoesNotMergeAgain() {
    Index<String> index = Index.builder(EDITS).plan(Plan.MVP).build(words(500));
    index.remove(7);
    assertThat(Joins.within(index, 1).forEach(_ -> {}).buildDistanceCalls()).isPositive();
    assertThat(Joins.within(index, 1).forEach(_ -> {}).buildDistanceCalls()).isZero();
    index.add("abc");
    index.add("abd");
    assertThat(Joins.within(index, 1).toList()).anyMatch(pair -> pair.right().equals("abd"));
  }

  @Test
  void compactingLeavesNoRemovedObjectInTheFilesEvenAsAPivot() throws IOException {
    List<String> words = words(300);
    Metric<String> own = (a, b) -> EDITS.distance(a, b);
    Codec<String> plain =
        new Codec<>("text", text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));
    try (Index<String> index = Index.builder(own).codec(plain).pivots(16).create(folder)) {
      index.addAll(words);
      index.commit();
      index.removeAll(IntStream.range(0, 70).asLongStream().toArray());
      index.compact();
    }
    StringBuilder bytes = new StringBuilder();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        bytes.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(words.stream().filter(word -> bytes.indexOf(word) >= 0))
        .isEqualTo(words.subList(70, 300));
  }
}
