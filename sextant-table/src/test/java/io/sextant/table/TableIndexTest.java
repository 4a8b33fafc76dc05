package io.sextant.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.InputException;
import io.sextant.io.OutputFormat;
import io.sextant.storage.IndexException;
import io.sextant.table.spec.BitEncoding;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableIndexTest {
  private static final Spec NEAREST = Spec.empty().nearest(3);
  private static final Sextant PLAIN = new Sextant(Spec.empty());

  @TempDir Path temp;

  private static String text(Result rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    rows.write(out, OutputFormat.JSONL);
    return out.toString(StandardCharsets.UTF_8);
  }

  private static Table words(String... words) {
    return Table.of("words", new ColumnBatch(words.length).text("word", row -> words[row]));
  }

  private static List<String> ids(TableIndex index, Spec limits, String query) throws IOException {
    Matches found = index.prepare(limits).find(words(query));
    return IntStream.range(0, found.size()).mapToObj(found::id).toList();
  }

  private static String letters(Random random, String alphabet, int length) {
    StringBuilder word = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(at -> word.append(alphabet.charAt(at)));
    return word.toString();
  }

  private static Table people(int from, int to) {
    return Table.of(
        "people",
        new ColumnBatch(to - from)
            .integer("key", row -> 7L * (from + row))
            .text(
                "name",
                row ->
                    (from + row) % 17 == 3
                        ? ""
                        : letters(new Random(31L * (from + row)), "aAbé c", 6) + "x")
            .text("dna", row -> letters(new Random(97L * (from + row)), "ACGT", 9))
            .text("hash", row -> letters(new Random(89L * (from + row)), "0123456789abcdef", 16))
            .number("x", row -> (from + row) * 37 % 101)
            .number("y", row -> (from + row) * 53 % 103));
  }

  private static Table named(String id, String word) {
    return Table.of("changes", new ColumnBatch(1).text("no", _ -> id).text("word", _ -> word));
  }

  @Test
  void recordsReplaceThoseWithTheirIdsAndAReaderFollows() throws IOException {
    Path folder = temp.resolve("index");
    Spec replacing = Spec.empty().id("no").with(Setting.REPLACE, true);
    PLAIN.buildIndex(words("cat", "dog", "eel"), folder);
    try (TableIndex reader = PLAIN.openIndex(folder)) {
      assertThatThrownBy(
              () -> new Sextant(replacing.without(Setting.ID)).addToIndex(folder, words("cow")))
          .hasMessageContaining("`replace` needs the records' ids");
      assertThat(reader.refresh()).isFalse();
      new Sextant(replacing).addToIndex(folder, named("1", "cot"));
      new Sextant(replacing).addToIndex(folder, named("2", ""));
      new Sextant(replacing).addToIndex(folder, named("70", "cut"));
      PLAIN.addToIndex(folder, words("cab"));
      assertThat(reader.refresh()).isTrue();
      assertThat(ids(reader, Spec.empty().nearest(9), "cat")).containsExactly("0", "1", "70", "71");
      assertThat(reader.prepare(NEAREST).find(words("cat")).idType()).isEqualTo(ColumnType.INTEGER);

      assertThatThrownBy(
              () -> reader.update(List.of("0"), named("1", "cow"), Spec.empty().id("no")))
          .hasMessageContaining("already taken");
      assertThat(reader.contains("0")).isTrue();
      reader.update(List.of("0"), named("1", "cow"), replacing);
      assertThat(ids(reader, NEAREST, "cow")).containsExactly("1", "70", "71");
      assertThatThrownBy(reader::refresh).isInstanceOf(IllegalStateException.class);
    }
  }

  static Stream<Spec> settings() {
    Spec base = Spec.empty().with(Setting.KEEP, List.of("y"));
    return Stream.of(
        base.column("name"),
        base.column("name").id("key").withText(Setting.CLEAN, "case,accents"),
        base.column("name").metric("tfidf"),
        base.column("x", "y").metric("inner-product"),
        base.column("x", "y").metric("mahalanobis"),
        base.column("hash").with(Setting.AS, BitEncoding.HEX),
        base.column("dna").with(Setting.BOTH_STRANDS, true),
        base.column("dna").with(Setting.IUPAC, true).withText(Setting.PLAN, "scan"),
        base.column("dna").with(Setting.FRAGMENTS, 5),
        base.field(1, "name", "tfidf").field(0.1, "x,y", "euclidean").id("key"));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void agreesWithTheCommandsThroughChangesAndSaving(Spec spec) throws IOException {
    Spec strands = Spec.empty().copying(Setting.BOTH_STRANDS, spec, Setting.BOTH_STRANDS);
    Path built = temp.resolve("built");
    Path saved = temp.resolve("saved");
    Table queries = people(400, 430);
    new Sextant(spec.without(Setting.BOTH_STRANDS)).buildIndex(people(0, 200), built);
    try (TableIndex index = new Sextant(spec).index(people(0, 200))) {
      for (int round = 0; round < 3; round++) {
        index.save(saved);
        for (Spec limits :
            List.of(NEAREST, NEAREST.where("y>=50"), NEAREST.with(Setting.COUNT, true))) {
          Sextant command =
              new Sextant(limits.copying(Setting.BOTH_STRANDS, spec, Setting.BOTH_STRANDS));
          String expected = text(command.search(Table.of(built), queries));
          assertThat(expected).isNotEmpty();
          assertThat(text(index.search(queries, limits))).isEqualTo(expected);
          assertThat(text(new Sextant(limits).search(index.asTable(), queries)))
              .isEqualTo(expected);
          assertThat(text(command.search(Table.of(saved), queries))).isEqualTo(expected);
          try (TableIndex opened = new Sextant(strands).openIndex(built)) {
            assertThat(text(opened.search(queries, limits))).isEqualTo(expected);
          }
        }
        if (round == 0) {
          index.add(people(200, 260));
          PLAIN.addToIndex(built, people(200, 260));
          List<String> gone = List.of(index.prepare(NEAREST).find(queries).id(0));
          assertThat(index.remove(gone)).isOne();
          PLAIN.removeFromIndex(built, gone);
        } else {
          index.compact();
          PLAIN.compactIndex(built);
        }
      }
    }
  }

  private static Table points(List<double[]> rows, boolean asFloats) {
    ColumnBatch batch = new ColumnBatch(rows.size());
    return Table.of(
        "points",
        asFloats
            ? batch.values(
                "v",
                float[].class,
                row -> new float[] {(float) rows.get(row)[0], (float) rows.get(row)[1]})
            : batch.values("v", double[].class, rows::get));
  }

  private static List<double[]> draw(Random random, int count, boolean whole) {
    return Stream.generate(
            () -> random.doubles(2, 0, 20).map(value -> whole ? Math.rint(value) : value).toArray())
        .limit(count)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void equalsAPlainLoopUnderRandomChangesOfAnyWidth(int seed) throws IOException {
    Random random = new Random(seed);
    Path folder = temp.resolve("index");
    Map<String, double[]> live = new LinkedHashMap<>();
    List<double[]> first = draw(random, 60, true);
    int next = 0;
    for (double[] point : first) {
      live.put(Integer.toString(next++), point);
    }
    TableIndex index = new Sextant(Spec.empty().metric("manhattan")).index(points(first, true));
    for (int step = 0; step < 14; step++) {
      boolean whole = step < 2 * seed || random.nextBoolean();
      switch (random.nextInt(4)) {
        case 0 -> {
          List<double[]> more = draw(random, 1 + random.nextInt(300), whole);
          assertThat(index.add(points(more, whole))).isEqualTo(more.size());
          for (double[] point : more) {
            live.put(Integer.toString(next++), point);
          }
        }
        case 1 -> {
          List<String> gone = live.keySet().stream().filter(_ -> random.nextInt(5) == 0).toList();
          index.remove(gone);
          gone.forEach(live::remove);
        }
        case 2 -> index.save(folder);
        default -> {
          index.save(folder);
          index.close();
          assertThat(PLAIN.describeIndex(folder, true).info().objects()).isEqualTo(live.size());
          index = PLAIN.openIndex(folder);
        }
      }
      List<double[]> queries = draw(random, 1 + step % 3, whole);
      List<String> allowed =
          live.keySet().stream().filter(_ -> seed % 2 == 0 || random.nextBoolean()).toList();
      IndexSearch search = index.prepare(NEAREST);
      Matches found = (seed % 2 == 0 ? search : search.among(allowed)).find(points(queries, whole));
      for (int query = 0; query < queries.size(); query++) {
        double[] at = queries.get(query);
        Map<String, Double> distances = new LinkedHashMap<>();
        live.forEach((id, p) -> distances.put(id, Math.abs(p[0] - at[0]) + Math.abs(p[1] - at[1])));
        assertThat(
                IntStream.range(found.start(query), found.start(query + 1))
                    .mapToObj(match -> Map.entry(found.id(match), found.distance(match))))
            .isEqualTo(
                allowed.stream()
                    .sorted(Comparator.comparing(distances::get))
                    .limit(3)
                    .map(id -> Map.entry(id, distances.get(id)))
                    .toList());
      }
    }
    index.close();
  }

  @Test
  void theManualsExampleWorks() throws IOException {
    Path file = Files.writeString(temp.resolve("firms.csv"), "id,name\na,Elm Farm\nb,Oak Mill\n");
    Table firms = Table.of(file);
    Path folder = temp.resolve("index");
    String best;
    try (TableIndex index = new Sextant(Spec.empty().column("name").id("id")).index(firms)) {
      IndexSearch nearest = index.prepare(Spec.empty().nearest(1));
      Matches found = nearest.find(Table.ofQueries("query", List.of("Oak Mills")));
      best = found.label(0).text();
      index.remove(List.of(found.id(0)));
      index.save(folder);
    }
    assertThat(best).isEqualTo("Oak Mill");
    assertThat(PLAIN.describeIndex(folder, true).info().objects()).isOne();
    String here =
        Files.readString(Path.of("src/test/java/io/sextant/table/TableIndexTest.java"))
            .replaceAll("\\s", "");
    assertThat(Files.readString(Path.of("../docs/tables.md")).replaceAll("\\s", ""))
        .contains(here.substring(here.indexOf("best;") + 5, here.indexOf("assertThat(best)")));
  }

  @Test
  void aChangeThatFailsLeavesNoTrace() throws IOException {
    try (TableIndex index = new Sextant(Spec.empty().column("dna").id("key")).index(people(0, 9))) {
      assertThatThrownBy(() -> index.add(people(8, 600)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("'56' is already taken");
      assertThatThrownBy(() -> index.remove(List.of("7", "8"))).hasMessageContaining("'8'");
      assertThat(index.size()).isEqualTo(9);
      assertThatThrownBy(() -> index.prepare(NEAREST.metric("osa")))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("`metric` does not apply");
    }
    assertThatThrownBy(() -> new Sextant(Spec.empty().column("dna").id("x")).index(people(0, 200)))
        .hasMessageContaining("is already taken");
  }

  @Test
  void savingNeverLosesWhatOthersWrote() throws IOException {
    Path folder = temp.resolve("index");
    PLAIN.buildIndex(words("cat", "dog"), folder);
    try (TableIndex opened = PLAIN.openIndex(folder);
        TableIndex other = PLAIN.index(words("ant"))) {
      assertThatThrownBy(() -> other.save(folder)).isInstanceOf(FileAlreadyExistsException.class);
      opened.add(words("cot"));
      PLAIN.addToIndex(folder, words("cut"));
      assertThatThrownBy(() -> opened.save(folder)).hasMessageContaining("was changed since");
      assertThat(PLAIN.describeIndex(folder, true).info().objects()).isEqualTo(3);

      Files.writeString(folder.resolve("README"), "mine");
      other.overwrite(folder);
      assertThat(PLAIN.describeIndex(folder, true).info().objects()).isOne();
      assertThat(folder.resolve("README")).exists();
      assertThat(ids(opened, NEAREST, "cot")).containsExactly("2", "0", "1");
      assertThatThrownBy(() -> other.overwrite(temp))
          .isInstanceOf(FileAlreadyExistsException.class);
    }
  }

  @Test
  void aWriterHoldsTheLockAndWritesOnlyWhatIsNew() throws IOException {
    Path folder = temp.resolve("index");
    new Sextant(Spec.empty().column("dna")).buildIndex(people(0, 2000), folder);
    List<Path> segments = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      files.filter(file -> file.getFileName().toString().startsWith("segm")).forEach(segments::add);
    }
    try (TableIndex writer = PLAIN.openIndexForWriting(folder)) {
      assertThatThrownBy(() -> PLAIN.compactIndex(folder)).isInstanceOf(IndexException.class);
      writer.add(people(0, 2));
      assertThat(PLAIN.describeIndex(folder, true).info().objects()).isEqualTo(2000);
      writer.commit();
      writer.remove(List.of("5"));
      writer.commit();
      writer.add(people(0, 5));
    }
    assertThat(segments).isNotEmpty().allMatch(Files::exists);
    PLAIN.compactIndex(folder);
    assertThat(PLAIN.describeIndex(folder, true).info().objects()).isEqualTo(2001);
  }

  @Test
  void matchesKeepTheirLabelsWhileOthersChangeAndCloseTheIndex() throws IOException {
    TableIndex index = PLAIN.index(words("w0"));
    IndexSearch all = index.prepare(Spec.empty().within(9));
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(() -> {
          for (int i = 1; i <= 200; i++) {
            try {
              index.add(words("w" + i));
              index.remove(List.of(Integer.toString(i - 1)));
            } catch (IOException e) {
              throw new AssertionError(e);
            }
          }
        });
    while (!writer.isDone()) {
      Matches found = all.find(words("w"));
      assertThat(found.size()).isBetween(1, 2);
      assertThat(found.label(0).text()).isEqualTo("w" + found.id(0));
    }
    writer.join();
    Matches last = all.find(words("w"));
    index.close();
    assertThat(last.label(0).text()).isEqualTo("w200");
    assertThatThrownBy(() -> all.find(words("w"))).hasMessage("the index is closed");
  }
}
