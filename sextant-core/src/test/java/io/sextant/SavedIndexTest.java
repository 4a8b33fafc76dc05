package io.sextant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.duel.TestScale;
import io.sextant.join.Join;
import io.sextant.join.Joins;
import io.sextant.join.Pair;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of changing and saving an index, and the examples of docs/saved-indexes.md. */
class SavedIndexTest {
  private static final IndexBuilder<String> WORDS = Index.builder(Metrics.levenshtein());
  private static final List<String> NUMBERS =
      IntStream.range(0, 600).mapToObj(i -> Integer.toString(i * 37 % 500)).toList();

  @TempDir Path folder;

  @Test
  void everyExampleOfTheGuideStandsInThisFile() throws IOException {
    Guides.assertExamplesStandIn("saved-indexes.md", getClass());
  }

  @Test
  void saveChangeAndOpen() throws IOException {
    Index<String> words = Index.of(List.of("cat", "cot", "dog"), Metrics.levenshtein());
    long id = words.add("dig"); // 3
    words.remove(1);
    words.save(folder);

    try (Index<String> writer = Index.builder(Metrics.levenshtein()).openForWriting(folder)) {
      writer.addEntries(List.of(new Entry<>("cut", "verb-17", List.of("checked"))).iterator());
      writer.commit();
    }
    try (Index<String> reader = Index.builder(Metrics.levenshtein()).open(folder)) {
      List<Hit<String>> hits = reader.within("cot", 1); // cat, cut
      String key = hits.getLast().key(); // verb-17
      assertThat(hits).extracting(Hit::item).containsExactly("cat", "cut");
      assertThat(key).isEqualTo("verb-17");
      assertThatThrownBy(() -> reader.add("no")).hasMessageContaining("openForWriting");
    }
    assertThat(id).isEqualTo(3);
  }

  @Test
  void ownTypeFromAStream() throws IOException {
    Iterator<Long> numbers = LongStream.range(0, 100).boxed().iterator();
    Codec<Long> codec =
        new Codec<>(
            "decimal", n -> n.toString().getBytes(UTF_8), b -> Long.valueOf(new String(b, UTF_8)));
    Metric<Long> gap = (a, b) -> Math.abs(a - b);
    try (Index<Long> index = Index.builder(gap).codec(codec).create(folder)) {
      index.addAll(numbers);
    }
    assertThat(Index.builder(gap).codec(codec).open(folder).count(50L, 2)).isEqualTo(5);
    Metric<Long> doubled = (a, b) -> 2 * gap.distance(a, b);
    assertRefused(
        () -> Index.builder(doubled).codec(codec).openForWriting(folder),
        IndexException.Problem.OTHER_METRIC);
    Codec<Long> renamed = new Codec<>("other", codec.encoder(), codec.decoder());
    assertRefused(
        () -> Index.builder(gap).codec(renamed).open(folder), IndexException.Problem.OTHER_CODEC);
    assertRefused(() -> WORDS.open(folder), IndexException.Problem.OTHER_METRIC);
    Index.builder(gap).codec(codec).openForWriting(folder).close();
  }

  private static void assertRefused(ThrowingCallable call, IndexException.Problem problem) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            IndexException.class, refusal -> assertThat(refusal.problem()).isEqualTo(problem));
  }

  @Test
  void oneWriterAtATimeAndNothingAfterClosing() throws IOException {
    Index<String> first = WORDS.create(folder);
    assertRefused(() -> WORDS.create(folder), IndexException.Problem.LOCKED);
    first.remove(first.add("only"));
    first.commit();
    assertRefused(() -> WORDS.openForWriting(folder.resolve(".")), IndexException.Problem.LOCKED);
    first.close();
    assertThatThrownBy(() -> first.nearest("a", 1)).hasMessageContaining("closed");
    assertThatThrownBy(() -> first.add("a")).hasMessageContaining("closed");
    try (Index<String> second = Rounds.builder().openForWriting(folder)) {
      assertThat(second.addAll(NUMBERS)).isEqualTo(1);
      first.close();
    }
    assertThat(WORDS.open(folder).size()).isEqualTo(NUMBERS.size());
  }

  @Test
  void strangersFilesAreLeftAlone() throws IOException {
    Path stranger = Files.writeString(folder.resolve("segment-3.sxt"), "mine");
    assertThatThrownBy(() -> WORDS.create(folder)).hasMessageContaining("segment-3.sxt");
    assertThatThrownBy(() -> WORDS.create(stranger)).hasMessageContaining("not a folder");
    assertRefused(() -> WORDS.openForWriting(folder), IndexException.Problem.NOT_AN_INDEX);
    assertThat(folder.toFile().list()).containsExactly("segment-3.sxt");

    Path home = folder.resolve("index");
    WORDS.build(NUMBERS).save(home);
    assertThatThrownBy(() -> WORDS.create(home)).hasMessageContaining("already holds an index");
    Path guest = Files.move(stranger, home.resolve("segment-3.sxt"));
    try (Index<String> index = WORDS.openForWriting(home)) {
      for (int round = 0; round < 3; round++) {
        index.compact();
        index.commit();
      }
    }
    assertThat(guest).hasContent("mine");
    Files.delete(home.resolve("commit.sxt"));
    assertThatThrownBy(() -> WORDS.create(home)).hasMessageContaining("new or empty");
  }

  @Test
  void aFailedAddChangesNothing() throws IOException {
    try (Index<double[]> index =
        Index.builder(Metrics.euclidean(VectorType.DOUBLES)).segmentMemory(5000).create(folder)) {
      index.addEntries(List.of(new Entry<>(new double[2], "2", List.of())).iterator());
      IndexInfo before = index.info();
      Stream<double[]> lastTooLong = IntStream.range(0, 101).mapToObj(i -> new double[2 + i / 100]);
      assertThatThrownBy(() ->
              index.addEntries(
                  Stream.of("1", "2")
                      .map(key -> new Entry<>(new double[2], key, List.of()))
                      .iterator()))
          .isInstanceOf(DuplicateKeyException.class);
      assertThatThrownBy(() -> index.add(new double[3])).isInstanceOf(InvalidObjectException.class);
      assertThat(index.info()).isEqualTo(before);
      index.remove(0);
      index.add(new double[2]);
      assertThatThrownBy(() -> index.addAll(lastTooLong.iterator()))
          .hasMessageContaining("item 100");
      assertThat(index.ids()).containsExactly(1L);
      assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("segment"));
    }
  }

  @Test
  void removedObjectsAreNotMeasured() {
    Set<Integer> measured = new HashSet<>();
    Metric<Integer> metric =
        Metric.nonMetric((a, b) -> {
          measured.add(b);
          return Math.abs(a - b);
        });
    Index<Integer> index = Index.of(IntStream.range(0, 100).boxed().toList(), metric);
    index.removeAll(5, 6);
    measured.clear();
    assertThat(index.nearest(5, 1)).containsExactly(new Hit<>(4, 4, 1));
    assertThat(measured).hasSize(98).doesNotContain(5, 6);
  }

  @Test
  void joinsAndClustersKeepTheirSnapshotAndItsIds() {
    Index<String> index = WORDS.build(NUMBERS);
    index.addAll(List.of("77", "1234"));
    index.removeAll(0, 17, 300);
    assertThat(index.info().segments()).isEqualTo(2);
    long[] ids = index.ids().toArray();
    List<String> live = index.ids().mapToObj(id -> index.entry(id).orElseThrow().item()).toList();
    Join<String> self = Joins.within(index, 1);
    Join<String> between = Joins.between(index, index, Search.nearest(3));
    Clustering<String> clustering = Clustering.of(index, Search.within(1));
    Stream<Hit<String>> lazy = index.byDistance("77");
    index.removeAll(ids);

    Index<String> fresh = WORDS.build(live);
    UnaryOperator<Pair<String>> renumber =
        pair ->
            new Pair<>(
                ids[(int) pair.leftId()],
                ids[(int) pair.rightId()],
                pair.left(),
                pair.right(),
                pair.distance());
    assertThat(lazy.count()).isEqualTo(ids.length);
    assertThat(self.toList())
        .isEqualTo(Joins.within(fresh, 1).toList().stream().map(renumber).toList());
    assertThat(between.toList())
        .isEqualTo(
            Joins.between(fresh, fresh, Search.nearest(3)).toList().stream()
                .map(renumber)
                .toList());
    assertThat(between.count()).isEqualTo(3L * ids.length);
    Clusters clusters = clustering.leader();
    Clusters expected = Clusters.leader(fresh, 1);
    for (int place = 0; place < ids.length; place++) {
      assertThat(clusters.representative(ids[place]))
          .isEqualTo(ids[(int) expected.representative(place)]);
    }
  }

  @Test
  void searchesThatRaceWithChangesSeeWholeChanges() {
    int rounds = TestScale.of(60, 300);
    Index<String> index = WORDS.build(NUMBERS);
    Concurrently.run(
        4,
        thread -> {
          for (int round = 0; round < rounds; round++) {
            if (thread < 2) {
              long first = index.addAll(List.of("left", "right"));
              assertThat(round % 2 == 0 ? index.removeAll(first, first + 1) : 2).isEqualTo(2);
            } else {
              long[] counts = index.countAll(List.of("left", "right", "37"), Search.within(0));
              assertThat(counts).containsExactly(counts[0], counts[0], 2);
            }
          }
        });
    assertThat(index.count("left", 0)).isEqualTo(rounds);
    assertThat(index.info().segments()).isLessThanOrEqualTo(3);
  }

  @Test
  void damageToAnyFileIsRefused() throws IOException {
    try (Index<String> index = Rounds.builder().create(folder)) {
      for (int round = 0; round < 2; round++) {
        Rounds.advance(index);
      }
    }
    Random random = new Random(0);
    for (String name : folder.toFile().list((_, name) -> name.endsWith(".sxt"))) {
      Path file = folder.resolve(name);
      byte[] sound = Files.readAllBytes(file);
      for (int trial = 0; trial < 30; trial++) {
        int at = random.nextInt(sound.length);
        byte[] damaged = Arrays.copyOf(sound, trial % 3 == 0 ? at : sound.length);
        if (at < damaged.length) {
          damaged[at] ^= (byte) (1 << trial % 8);
        }
        Files.write(file, damaged);
        assertThatThrownBy(() -> Index.verify(folder))
            .isInstanceOf(IndexException.class)
            .hasMessageContaining(name);
      }
      Files.delete(file);
      assertThatThrownBy(() -> WORDS.open(folder))
          .isInstanceOf(IndexException.class)
          .hasMessageContaining(name);
      Files.write(file, sound);
    }
    assertThat(Rounds.check(folder)).isEqualTo(2);
  }

  @Test
  void aCancelledBuildRollsBackAndFreesItsFiles() throws IOException {
    AtomicBoolean stop = new AtomicBoolean();
    Execution stoppable = Execution.defaults().cancelWhen(stop::get);
    try (Index<String> index = Rounds.builder().using(stoppable).create(folder)) {
      index.addAll(NUMBERS);
      assertThat(folder.toFile().list()).anyMatch(name -> name.startsWith("segment"));
      stop.set(true);
      index.rollback();
      assertThat(index.size()).isZero();
      assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("segment"));
    }
    assertThat(Index.isSaved(folder)).isFalse();
  }

  @Test
  void aRollbackThatFailsSavesNothing() throws IOException {
    AtomicBoolean broken = new AtomicBoolean();
    Metric<String> gap =
        (a, b) -> {
          if (broken.get()) {
            throw new UnsupportedOperationException("out of order");
          }
          return Math.abs(a.length() - b.length());
        };
    try (Index<String> index = Index.builder(gap).codec(Codec.text()).create(folder)) {
      index.addAll(List.of("a", "bb"));
      index.commit();
      index.remove(0);
      broken.set(true);
      assertThatThrownBy(index::rollback).hasMessage("out of order");
      broken.set(false);
      assertThatThrownBy(() -> index.add("ccc")).hasMessageContaining("closed");
    }
    assertThat(Index.builder(gap).codec(Codec.text()).open(folder).size()).isEqualTo(2);
  }

  @Test
  void aWriterThatCannotOpenDeletesNothing() throws IOException {
    WORDS.build(NUMBERS).save(folder);
    byte[] stale = Files.readAllBytes(folder.resolve("commit.sxt"));
    try (Index<String> index = WORDS.openForWriting(folder)) {
      index.compact();
    }
    Files.write(folder.resolve("commit.sxt"), stale);
    String[] before = folder.toFile().list();
    assertRefused(() -> WORDS.openForWriting(folder), IndexException.Problem.CORRUPT);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
  }
}
