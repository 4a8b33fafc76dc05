package io.sextant.internal.metric;

import static io.sextant.internal.metric.Reopened.WORKERS;
import static io.sextant.internal.metric.Reopened.anyCodec;
import static io.sextant.internal.metric.Reopened.pack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.duel.Shape;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.internal.metric.key.KeyList;
import io.sextant.internal.metric.key.Keys;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SubstitutionMatrix;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A store that has been through a file is the store that went in. */
class SavedStoreTest {
  private static final int ROWS = 40;
  private static final int QUERIES = 3;
  private static final int SHAPES = 2;

  @TempDir Path folder;

  static List<Space<?>> spaces() {
    return Spaces.all();
  }

  @ParameterizedTest
  @MethodSource("spaces")
  <T> void givesTheSameObjectsDistancesAndViews(Space<T> space) {
    Random random = new Random(space.name().hashCode());
    List<Shape<T>> shapes = new ArrayList<>(space.shapes());
    shapes.removeIf(shape -> shape.name().equals("several blocks"));
    Collections.shuffle(shapes, random);
    for (Shape<T> shape : first(shapes, Integer.getInteger("sextant.shapes", SHAPES))) {
      Shape.Sample<T> sample = shape.generator().apply(random);
      check(space.metric(), first(sample.items(), ROWS), first(sample.queries(), QUERIES));
    }
    check(space.metric(), List.of(), List.of());
  }

  @Test
  void keepsSpellingsThatAreNotTheComparedForm() {
    List<String> texts =
        List.of("e\u0301te\u0301", "\u00e9t\u00e9", "", "\ud800 x", "\ud83d\ude00", "y");
    check(Metrics.levenshtein(), texts, texts);
    check(Metrics.jaccard(2), texts, texts);
    check(
        Metrics.treeEdit(),
        texts.stream().map(text -> " {a{" + text + "}}").toList(),
        List.of("{a{new}}"));
  }

  @Test
  void keepsTheFeaturesThatSuitedAllTextsInASelectionOfShortOnes() {
    List<String> texts = List.of("ab", "acgt".repeat(300), "abc", "ttgca".repeat(200), "b");
    check(Metrics.levenshtein(), texts, texts);
    check(Metrics.jaroWinkler(), texts, texts);
  }

  @Test
  void findsTokensOfEveryKind() {
    List<List<Object>> kinds =
        List.of(
            List.of("a", "b", "1"),
            List.of(1, 2, 3),
            List.of(1L, 2L, 3L),
            List.of(DayOfWeek.MONDAY, 1, "1"));
    List<Set<Object>> queries = kinds.stream().<Set<Object>>map(HashSet::new).toList();
    for (List<Object> tokens : kinds) {
      List<Set<Object>> sets =
          List.of(Set.copyOf(tokens), Set.of(), Set.of(tokens.get(1), tokens.get(2)));
      check(Metrics.jaccardOfSets(), sets, queries);
    }
  }

  @Test
  void keepsSumsOfFieldsAndOfSets() {
    List<List<Object>> rows =
        List.of(
            List.of("ab", new double[] {1}),
            List.of("b", new double[] {3}),
            List.of("ab", new double[] {1}));
    Metric<List<Object>> fields =
        Metrics.sum(
            List.of(
                Part.ofField(2, 0, Metrics.levenshtein()),
                Part.ofField(0.5, 1, Metrics.euclidean())));
    check(fields, rows, rows);
    Store<List<Object>> store = pack(fields, rows);
    assertThat(store.same(0, 2) && store.hash(0) == store.hash(2)).isTrue();
    assertThat(store.same(0, 1)).isFalse();
    assertThatThrownBy(() -> Codec.of(DataType.FIELDS).encoder().apply(List.of(new float[1])))
        .hasMessageContaining("not as a float[]");

    Function<String, Set<String>> letters = text -> new HashSet<>(List.of(text.split("")));
    List<String> texts = List.of("abc", "bcd", "x");
    check(
        Metrics.<String>sum(List.of(new Part<>(1, letters, Metrics.jaccardOfSets()))),
        texts,
        texts);
  }

  @Test
  void mergesAUsersEqualObjectsUnderASumOnlyOnRequest() {
    Metric<String> sum = Metrics.sum(List.of(new Part<>(1, String::strip, Metrics.levenshtein())));
    List<String> texts = List.of("ab", " ab", "ab");
    try (Index<String> apart = Index.builder(sum).plan(Plan.SCAN).build(texts);
        Index<String> merged = Index.builder(sum).plan(Plan.SCAN).mergeEqual().build(texts)) {
      assertThat(merged.within("a", 1)).hasSize(3).isEqualTo(apart.within("a", 1));
      assertThat(apart.statistics().searchDistanceCalls()).isEqualTo(3);
      assertThat(merged.statistics().searchDistanceCalls()).isEqualTo(2);
    }
  }

  @Test
  void decodesAnObjectOnlyWhenItIsFirstMeasured() {
    List<String> decoded = new ArrayList<>();
    Codec<String> text = Codec.text();
    Codec<String> watched =
        new Codec<>(
            "text",
            text.encoder(),
            text.decoder()
                .andThen(object -> {
                  decoded.add(object);
                  return object;
                }));
    Metric<String> metric = (a, b) -> Math.abs(a.length() - b.length());
    Store<String> store =
        Reopened.store(
            folder, new StoreFormat<>(metric, watched), pack(metric, List.of("a", "bb", "ccc")));
    Scorer<String> scorer = store.newScorer();
    scorer.bind("");
    assertThat(decoded).isEmpty();
    assertThat(scorer.distance(1, 9) + scorer.distance(1, 9)).isEqualTo(4);
    assertThat(decoded).containsExactly("bb");
  }

  @Test
  void refusesAnObjectThatDoesNotSuitTheRows() {
    refuses(Metrics.euclidean(), new double[] {1, 2}, new double[] {1e9, 0.1}, new double[3]);
    refuses(Metrics.hamming(), "ab", "\u4e00z", "abc");
    refuses(Metrics.substitution(SubstitutionMatrix.mpam()), "AC", "WY", "A");
    refuses(Metrics.tanimoto(), Bits.ofHex("ff"), Bits.ofHex("00"), Bits.ofHex("fff"));
    refuses(
        Metrics.precomputed(),
        DistanceRow.member(0, new double[2]),
        DistanceRow.outside(1, 2),
        DistanceRow.outside(1));
    refuses(
        Metrics.<String>sum(List.of(new Part<>(1, String::strip, Metrics.hamming()))),
        "ab",
        " cd",
        "e");
  }

  private static <T> void refuses(Metric<T> metric, T row, T suitable, T unsuitable) {
    Store<T> store = pack(metric, List.of(row));
    store.newScorer().bind(suitable);
    assertThatThrownBy(() -> store.newScorer().bind(unsuitable))
        .isInstanceOf(InvalidObjectException.class);
  }

  /** Saves every other item, as a plan would select them, and also packs each item by itself. */
  private <T> void check(Metric<T> metric, List<T> items, List<T> queries) {
    int[] rows = IntStream.range(0, items.size()).filter(row -> row % 2 == 0).toArray();
    List<T> kept = Arrays.stream(rows).mapToObj(items::get).toList();
    Store<T> store = pack(metric, items).select(rows, WORKERS);
    List<Object> views = views(store, queries);
    StoreFormat<T> format = new StoreFormat<>(metric, anyCodec());
    Store<T> opened = Reopened.store(folder, format, store);

    assertThat(plain(IntStream.range(0, opened.size()).mapToObj(opened.newScorer()::get).toList()))
        .isEqualTo(plain(kept));
    assertThat(views(opened, queries)).isEqualTo(views);
    assertThat(format.spotChecks(store).mismatch(opened)).isEmpty();
    for (T query : queries) {
      List<Double> distances = kept.stream().map(item -> metric.distance(query, item)).toList();
      assertThat(distances(opened, query)).isEqualTo(distances);
      for (int row = 0; row < Math.min(2, kept.size()); row++) {
        Store<T> alone = pack(metric, List.of(kept.get(row)));
        alone.newScorer().bind(kept.getLast());
        assertThat(distances(alone, query)).containsExactly(distances.get(row));
      }
    }
  }

  private static <T> List<Double> distances(Store<T> store, T query) {
    Scorer<T> scorer = store.newScorer();
    scorer.bind(query);
    return IntStream.range(0, store.size())
        .mapToObj(row -> scorer.distance(row, Double.POSITIVE_INFINITY))
        .toList();
  }

  /** Lists all that a saved filter could rest on. */
  private static <T> List<Object> views(Store<T> store, List<T> queries) {
    List<Object> seen =
        new ArrayList<>(List.of(store.sieve().isPresent(), store.keys().isPresent()));
    if (store.size() == 0) {
      return seen;
    }
    int last = store.size() - 1;
    for (T query : queries) {
      store
          .features()
          .ifPresent(features -> {
            Features.Reader<T> reader = features.newReader();
            int size = reader.readRow(last);
            seen.add(plain(Arrays.copyOf(reader.features(), size)));
            int querySize = reader.readQuery(query);
            seen.add(plain(Arrays.copyOf(reader.features(), querySize)));
            seen.add(List.of(features.count(), features.bound(querySize, size, 0)));
          });
      store
          .points()
          .ifPresent(points -> {
            seen.add(plain(points.newReader().readRow(last)));
            seen.add(plain(points.newReader().readQuery(query)));
          });
      store
          .bounds()
          .ifPresent(bounds -> {
            double[] out = new double[Bounds.RUN];
            Bounds.Reader<T> reader = bounds.newReader();
            reader.bind(query);
            reader.read(0, store.size(), Double.POSITIVE_INFINITY, out);
            seen.add(plain(Arrays.copyOf(out, store.size())));
          });
    }
    for (Keys.Scheme<T> scheme : store.keys().map(keys -> keys.schemes(1)).orElse(List.of())) {
      KeyList keys = new KeyList(1000);
      scheme.newReader().readRow(last, keys);
      seen.add(IntStream.range(0, keys.size()).mapToObj(keys::key).toList());
    }
    return seen;
  }

  /** Returns a value that equals that of any copy of {@code object}. */
  private static Object plain(Object object) {
    return switch (object) {
      case List<?> list -> list.stream().map(SavedStoreTest::plain).toList();
      case DistanceRow row -> List.of(row.position(), Arrays.hashCode(row.distances()));
      default -> object.getClass().isArray() ? Arrays.deepToString(new Object[] {object}) : object;
    };
  }

  private static <E> List<E> first(List<E> list, int most) {
    return list.subList(0, Math.min(most, list.size()));
  }
}
