package io.sextant.duel;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Entry;
import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.metric.Codec;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Sets an index under seeded random changes against a plain map of its objects. */
class ChangingIndexTest {
  private static final long SEED = Long.getLong("sextant.seed", 0);
  private static final int STEPS = TestScale.of(9, 40);

  @TempDir Path temporary;

  @TestFactory
  Stream<DynamicTest> everyChangeKeepsTheAnswers() {
    Space<double[]> own =
        Spaces.lambda(
            "own",
            Naive::manhattan,
            Spaces.EUCLIDEAN.shapes().stream()
                .map(shape -> shape.map(v -> Spaces.cut(v, 4)))
                .toList());
    return Stream.of(
            tests(Spaces.LEVENSHTEIN, null),
            tests(Spaces.EUCLIDEAN_FLOATS, null),
            tests(own, Codec.vectors(VectorType.DOUBLES)))
        .flatMap(tests -> tests);
  }

  private <T> Stream<DynamicTest> tests(Space<T> space, Codec<T> codec) {
    return Stream.concat(space.plans().stream(), Stream.of(Plan.EMBEDDING))
        .map(plan ->
            DynamicTest.dynamicTest(
                space + ", " + plan + ", seed " + SEED, () -> new Run<>(space, codec, plan).run()));
  }

  private final class Run<T> {
    private final Space<T> space;
    private final Random random;
    private final List<T> pool;
    private final IndexBuilder<T> builder;
    private final Path folder;
    private SortedMap<Long, Entry<T>> model = new TreeMap<>();
    private SortedMap<Long, Entry<T>> committed;
    private long nextId;
    private long committedNextId;
    private Index<T> index;
    private Index<T> follower;

    /** Background jobs wait here, so that changes come between their start and their end. */
    private final Queue<Runnable> jobs = new ArrayDeque<>();

    Run(Space<T> space, Codec<T> codec, Plan plan) {
      this.space = space;
      random = new Random(Objects.hash(space.name(), plan.name(), SEED));
      pool = space.someItems(1500);
      builder =
          plan == Plan.EMBEDDING
              ? Index.builder(new Landmarks<>(space.metric(), pool.subList(0, 3), 1))
              : Index.builder(space.metric()).plan(plan);
      builder.segmentMemory(random.nextBoolean() ? 100_000 : 100_000_000);
      if (random.nextBoolean()) {
        builder.background(jobs::add);
      }
      if (codec != null) {
        builder.codec(codec);
      }
      folder = temporary.resolve(space.name() + plan);
    }

    void run() throws IOException {
      List<T> first = pool.subList(0, Shape.pick(random, List.of(0, 40, 700, 1100)));
      index = builder.build(first);
      first.forEach(item -> expect(new Entry<>(item, null, List.of())));
      for (int step = 0; step < STEPS / 3; step++) {
        change();
        check();
      }
      index.save(folder);
      noteCommit();
      index = builder.openForWriting(folder);
      follower = builder.open(folder);
      for (int step = STEPS / 3; step < STEPS; step++) {
        change();
        fileStep();
        check();
      }
      index.close();
      index = builder.open(folder);
      index.verify();
      check();
    }

    private void expect(Entry<T> entry) {
      String key = entry.key() == null ? Long.toString(nextId) : entry.key();
      model.put(nextId++, new Entry<>(entry.item(), key, entry.cells()));
    }

    private void change() {
      if (random.nextInt(4) == 0) {
        index.atomically(draft -> {
          change(draft);
          change(draft);
        });
      } else {
        change(index);
      }
      while (!jobs.isEmpty() && random.nextInt(3) == 0) {
        jobs.remove().run();
      }
    }

    private void change(Index<T> index) {
      int choice = random.nextInt(15);
      if (choice >= 12) {
        List<Long> ids = new ArrayList<>(model.keySet());
        Collections.shuffle(ids, random);
        List<Entry<T>> entries = new ArrayList<>();
        entries.add(new Entry<>(Shape.pick(random, pool), "new " + nextId, List.of()));
        for (long id :
            ids.subList(0, Math.min(ids.size(), Shape.pick(random, List.of(1, 30, 400))))) {
          entries.add(
              new Entry<>(Shape.pick(random, pool), model.remove(id).key(), List.of("again")));
        }
        assertThat(index.replaceEntries(entries.iterator())).isEqualTo(nextId);
        entries.forEach(this::expect);
      } else if (choice < 7) {
        List<Entry<T>> entries = new ArrayList<>();
        boolean labelled = random.nextBoolean();
        for (int i = Shape.pick(random, List.of(1, 1, 2, 5, 40, 60, 300)); i > 0; i--) {
          String key = labelled && random.nextBoolean() ? "é" + nextId + "/" + i : null;
          entries.add(
              new Entry<>(
                  Shape.pick(random, pool),
                  key,
                  labelled ? List.of("", "\0\uffff" + i) : List.of()));
        }
        assertThat(index.addEntries(entries.iterator())).isEqualTo(nextId);
        entries.forEach(this::expect);
      } else if (choice < 11) {
        int count = Shape.pick(random, List.of(1, 3, 20, 20, (int) nextId / 3, 4 * (int) nextId));
        long[] ids =
            LongStream.concat(random.longs(count, -1, nextId + 2), LongStream.of(nextId - 1))
                .toArray();
        long present = Arrays.stream(ids).filter(id -> model.remove(id) != null).count();
        assertThat(index.removeAll(ids)).isEqualTo(present);
      } else {
        index.compact();
        assertThat(index.info().removed()).isZero();
      }
    }

    private void fileStep() throws IOException {
      switch (random.nextInt(8)) {
        case 0, 1 -> {
          index.commit();
          noteCommit();
        }
        case 2 -> {
          index.close();
          noteCommit();
          index = builder.openForWriting(folder);
        }
        case 3 -> {
          index.rollback();
          model = new TreeMap<>(committed);
          nextId = committedNextId;
        }
        default ->
            assertThat(builder.open(folder).ids()).containsExactlyElementsOf(committed.keySet());
      }
      follower.refresh();
      assertThat(follower.ids().boxed().toList()).isEqualTo(List.copyOf(committed.keySet()));
    }

    private void noteCommit() {
      committed = new TreeMap<>(model);
      committedNextId = nextId;
    }

    private void check() {
      assertThat(index.size()).isEqualTo(model.size());
      assertThat(index.ids().boxed().toList()).isEqualTo(List.copyOf(model.keySet()));
      random.longs(8, -1, nextId + 1).forEach(this::checkEntry);
      List<T> queries = Stream.generate(() -> Shape.pick(random, pool)).limit(5).toList();
      List<List<Hit<T>>> rankings = queries.stream().map(this::rank).toList();
      List<Question> questions = Question.about(rankings.getFirst(), random);
      for (Question question : questions) {
        List<Hit<T>> expected = question.answer(rankings.getFirst());
        compare(question, expected, index.search(queries.getFirst(), question.toSearch()));
        compare(
            question, expected, index.byDistance(queries.getFirst(), question.toSearch()).toList());
        assertThat(index.count(queries.getFirst(), question.toSearch())).isEqualTo(expected.size());
      }
      Question question = Shape.pick(random, questions);
      List<List<Hit<T>>> found = index.searchAll(queries, question.toSearch());
      long[] counts = index.countAll(queries, question.toSearch());
      for (int q = 0; q < queries.size(); q++) {
        compare(question, question.answer(rankings.get(q)), found.get(q));
        assertThat(counts[q]).isEqualTo(found.get(q).size());
      }
      List<Hit<T>> rough = index.search(queries.getFirst(), Search.nearest(5).stopWithinFactor(2));
      assertThat(rough).hasSize(Math.min(5, model.size()));
      for (int rank = 0; rank < rough.size(); rank++) {
        assertThat(rough.get(rank).distance())
            .isLessThanOrEqualTo(2 * rankings.getFirst().get(rank).distance());
      }
    }

    private void checkEntry(long id) {
      Entry<T> expected = model.get(id);
      assertThat(index.entry(id).isPresent()).isEqualTo(expected != null);
      boolean numbered = model.values().stream().anyMatch(e -> e.key().equals(Long.toString(id)));
      assertThat(index.idOf(Long.toString(id)).isPresent()).isEqualTo(numbered);
      if (expected != null) {
        Entry<T> entry = index.entry(id).orElseThrow();
        assertThat(entry.item()).isEqualTo(expected.item());
        assertThat(entry.key()).isEqualTo(expected.key());
        assertThat(entry.cells()).isEqualTo(expected.cells());
        assertThat(index.idOf(expected.key())).hasValue(id);
      }
    }

    private List<Hit<T>> rank(T query) {
      List<Hit<T>> ranking = new ArrayList<>();
      model.forEach((id, entry) ->
          ranking.add(
              new Hit<>(id, entry.item(), space.naive().applyAsDouble(query, entry.item()))));
      ranking.sort(Comparator.comparingDouble(Hit::distance));
      return ranking;
    }

    private void compare(Question question, List<Hit<T>> expected, List<Hit<T>> found) {
      assertThat(found.size()).as("%s", question).isEqualTo(expected.size());
      for (int rank = 0; rank < expected.size(); rank++) {
        if (!Duel.same(expected.get(rank), found.get(rank))) {
          throw new AssertionError(
              question + ": " + found.get(rank) + " in place of " + expected.get(rank));
        }
        Entry<T> entry = model.get(found.get(rank).id());
        if (!found.get(rank).key().equals(entry.key())
            || !found.get(rank).cells().equals(entry.cells())) {
          throw new AssertionError(question + ": " + found.get(rank) + " is not " + entry);
        }
      }
    }
  }
}
