package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A saved index of made-up objects, and the answers that it must give. Fixtures rest on the
 * objects, so only those methods of {@link Random} whose results Java specifies may make them.
 *
 * @param opener gives a builder that can open the index
 * @param settings gives the builder that makes it, from such a one and the objects
 * @param objects makes the object with a given id, or a query for the id -1
 * @param lived whether it has keys, cells, a second segment and removed objects
 */
record Specimen<T>(
    String name,
    Metric<T> metric,
    Function<Metric<T>, IndexBuilder<T>> opener,
    BiFunction<IndexBuilder<T>, List<T>, IndexBuilder<T>> settings,
    BiFunction<Random, Integer, T> objects,
    int size,
    boolean lived) {

  private static final int ADDED_LATER = 4;
  private static final int QUERIES = 3;
  private static final int NEAREST = 5;

  private record Found(long id, double distance) {}

  /** A search, and what a plain loop finds for it. */
  private record Answer<T>(T query, Search search, List<Found> found) {}

  IndexBuilder<T> builder() {
    return opener.apply(metric);
  }

  List<T> items() {
    Random random = new Random(1);
    return IntStream.range(0, size).mapToObj(id -> objects.apply(random, id)).toList();
  }

  void write(Path folder) throws IOException {
    List<T> items = items();
    List<Entry<T>> entries =
        IntStream.range(0, size).mapToObj(id -> entry(id, items.get(id))).toList();
    try (Index<T> index = settings.apply(builder(), items).create(folder)) {
      index.setNotes(Map.of("name", name));
      int first = lived ? size - ADDED_LATER : size;
      index.addEntries(entries.subList(0, first).iterator());
      index.commit();
      if (lived) {
        index.addEntries(entries.subList(first, size).iterator());
        index.removeAll(IntStream.range(0, size).filter(this::isRemoved).asLongStream().toArray());
      }
    }
    Files.delete(folder.resolve("write.lock"));
  }

  private Entry<T> entry(int id, T item) {
    return lived
        ? new Entry<>(item, "key " + id, List.of("é" + id % 3, ""))
        : new Entry<>(item, null, List.of());
  }

  private boolean isRemoved(int id) {
    return lived && (id % 19 == 3 || id == size - 2);
  }

  /** Does the plain loops once, for any number of checks. */
  Checker checker() {
    return new Checker();
  }

  /** Fails unless an index has this specimen's objects and answers. */
  final class Checker {
    private final List<T> items = items();
    private final List<Answer<T>> answers = new ArrayList<>();

    private Checker() {
      Random random = new Random(2);
      for (int i = 0; i < QUERIES; i++) {
        T query = i == 0 ? items.get(size / 2) : objects.apply(random, -1);
        List<Found> all =
            IntStream.range(0, size)
                .filter(id -> !isRemoved(id))
                .mapToObj(id -> new Found(id, metric.distance(query, items.get(id))))
                .sorted(Comparator.comparingDouble(Found::distance))
                .toList();
        answers.add(new Answer<>(query, Search.nearest(NEAREST), all.subList(0, NEAREST)));
        // Key tables are saved for a radius of 1.
        for (double radius : new double[] {1, all.get(NEAREST).distance()}) {
          List<Found> near = all.stream().filter(found -> found.distance <= radius).toList();
          answers.add(new Answer<>(query, Search.within(radius), near));
        }
      }
    }

    void check(Index<T> index) {
      for (Answer<T> answer : answers) {
        T query = answer.query;
        List<Hit<T>> hits = index.search(query, answer.search);
        assertThat(hits.stream().map(hit -> new Found(hit.id(), hit.distance())).toList())
            .isEqualTo(answer.found);
        for (Hit<T> hit : hits) {
          assertThat(metric.distance(query, hit.item())).isEqualTo(hit.distance());
        }
      }
      assertThat(index.notes()).isEqualTo(Map.of("name", name));
      assertThat(index.size())
          .isEqualTo(IntStream.range(0, size).filter(id -> !isRemoved(id)).count());
      for (int id : new int[] {0, 3, size - 2, size - 1}) {
        Entry<T> given = entry(id, items.get(id));
        String key = lived ? given.key() : Integer.toString(id);
        assertThat(index.idOf(key).orElse(-1)).isEqualTo(isRemoved(id) ? -1 : id);
        assertThat(index.entry(id).map(Entry::cells).orElse(null))
            .isEqualTo(isRemoved(id) ? null : given.cells());
      }
    }
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static void copyFiles(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path file : filesIn(from)) {
      Files.copy(file, to.resolve(file.getFileName()));
    }
  }

  Specimen<T> lived(int objectCount) {
    return new Specimen<>(name, metric, opener, settings, objects, objectCount, true);
  }

  Specimen<T> sized(int objectCount) {
    return new Specimen<>(name, metric, opener, settings, objects, objectCount, lived);
  }

  Specimen<T> builtBy(BiFunction<IndexBuilder<T>, List<T>, IndexBuilder<T>> builder) {
    return new Specimen<>(name, metric, opener, builder, objects, size, lived);
  }

  Specimen<T> openedBy(Function<Metric<T>, IndexBuilder<T>> builder) {
    return new Specimen<>(name, metric, builder, settings, objects, size, lived);
  }

  @Override
  public String toString() {
    return name;
  }
}
