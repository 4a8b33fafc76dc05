package io.sextant.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.ColumnBatch;
import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.metric.DataType;
import io.sextant.metric.Metrics;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SextantTest {
  @TempDir Path folder;

  private static ColumnBatch names(String... names) {
    return new ColumnBatch(names.length).text("name", row -> names[row]);
  }

  @Test
  void theManualsExampleLinksTwoFiles() throws IOException {
    Path ours =
        Files.writeString(
            folder.resolve("ours.csv"),
            "id,name,lat,lon,country\n1,Oak Mill,52.4,0.26,GB\n2,Rye Arms,50.9,0.73,GB\n");
    Path theirs =
        Files.writeString(
            folder.resolve("theirs.csv"),
            "id,country,lon,lat,name\na,GB,0.26,52.4,Oak Mills\nb,US,0.73,50.9,Rye Arms\n");
    Path pairs = folder.resolve("pairs.csv");

    Spec spec =
        Spec.empty()
            .id("id")
            .same("country")
            .within(0.2)
            .field(1, "name", "jaro-winkler")
            .field(0.01, "lat,lon", "haversine");
    Result links = new Sextant(spec).join(Table.of(ours), Table.of(theirs));
    links.write(pairs);

    assertThat(Files.readAllLines(pairs))
        .containsExactly(
            "left_id,right_id,distance,distance_name,distance_lat_lon",
            "1,a,%1$s,%1$s,0".formatted(Metrics.jaroWinkler().distance("Oak Mill", "Oak Mills")));
    assertThat(links.statistics().get("hits")).contains(1L);
    String manual = Files.readString(Path.of("../docs/tables.md")).replaceAll("\\s", "");
    String here =
        Files.readString(Path.of("src/test/java/io/sextant/table/SextantTest.java"))
            .replaceAll("\\s", "");
    assertThat(manual)
        .contains(here.substring(here.indexOf("Specspec="), here.indexOf("assertThat(Files")));
  }

  @Test
  void batchesInMemoryGiveWhatAPlainLoopGives() throws IOException {
    Random random = new Random(14);
    List<String> words =
        Stream.generate(
                () -> random.nextInt(20) == 0 ? null : Integer.toString(random.nextInt(3000), 7))
            .limit(2600)
            .toList();
    int[] keys = random.ints(words.size(), 0, 3).toArray();
    List<ColumnBatch> batches = new ArrayList<>();
    for (int start = 0; start < words.size(); start += 100) {
      int first = start;
      batches.add(
          new ColumnBatch(100)
              .text("word", row -> words.get(first + row))
              .integer("key", row -> keys[first + row]));
    }
    List<String> expected = new ArrayList<>();
    for (int a = 0; a < words.size(); a++) {
      for (int b = a + 1; b < words.size() && words.get(a) != null; b++) {
        if (words.get(b) != null
            && keys[a] == keys[b]
            && Metrics.levenshtein().distance(words.get(a), words.get(b)) <= 1) {
          expected.add(a + " " + b);
        }
      }
    }
    ColumnBatch pairs =
        new Sextant(Spec.empty().column("word").same("key").within(1))
            .selfJoin(Table.of(Source.of("words", batches)))
            .collect();
    assertThat(pairs.size()).isGreaterThan(2 * Result.BATCH_ROWS);
    assertThat(
            IntStream.range(0, pairs.size())
                .mapToObj(row -> pairs.get(0, row) + " " + pairs.get(1, row))
                .sorted())
        .containsExactlyElementsOf(expected.stream().sorted().toList());
  }

  @Test
  void columnsMayLieOutsideTheHeapAndResultsAreTyped() throws IOException {
    try (Arena arena = Arena.ofShared()) {
      MemorySegment x = arena.allocateFrom(ValueLayout.JAVA_DOUBLE, 0, 3, 30);
      MemorySegment y = arena.allocateFrom(ValueLayout.JAVA_DOUBLE, 0, 4, 40);
      ColumnBatch points =
          new ColumnBatch(3)
              .number("x", row -> x.getAtIndex(ValueLayout.JAVA_DOUBLE, row))
              .number("y", row -> y.getAtIndex(ValueLayout.JAVA_DOUBLE, row));
      ColumnBatch hits =
          new Sextant(Spec.empty().nearest(2))
              .search(Table.of("points", points), Table.ofQueries("mine", List.of("0 0")))
              .collect();
      assertThat(hits.names()).containsExactly("query_id", "match_id", "rank", "distance");
      assertThat(hits.column("rank", Long.class)).containsExactly(1L, 2L);
      assertThat(hits.column("distance", Double.class)).containsExactly(0.0, 5.0);
    }
  }

  @Test
  void ranksGoOnAcrossBatches() throws IOException {
    ColumnBatch many = new ColumnBatch(3000).text("name", row -> "a" + row);
    ColumnBatch hits =
        new Sextant(Spec.empty().nearest(2500))
            .search(Table.of("many", many), Table.ofQueries("mine", List.of("a")))
            .collect();
    assertThat(hits.column("rank", Long.class))
        .isEqualTo(LongStream.rangeClosed(1, 2500).boxed().toList());
  }

  @Test
  void rowsInMemoryAreDedupedByNumberAndFilesByCopy() throws IOException {
    Sextant close = new Sextant(Spec.empty().column("name").within(1));
    assertThat(
            close
                .cluster(Table.of("firms", names("Oak", null, "Oaks", "Rye")))
                .duplicates()
                .stream())
        .containsExactly(2);
    Path file = Files.writeString(folder.resolve("a.csv"), "name\nOak\nOaks\nRye\n");
    assertThat(close.dedupe(Table.of(file), folder.resolve("b.csv")).get("removed")).contains(1L);
    assertThat(folder.resolve("b.csv")).hasContent("name\nOak\nRye\n");
    assertThatThrownBy(() -> close.dedupe(Table.of(file), file))
        .hasMessageContaining("would replace the input");
    assertThatThrownBy(() -> close.dedupe(Table.of("firms", names("Oak")), folder.resolve("c.csv")))
        .hasMessageContaining("columns in memory");
  }

  @Test
  void anIndexOfBatchesSuppliesItsSettings() throws IOException {
    Path index = folder.resolve("index");
    new Sextant(Spec.empty().column("name").metric("osa").with(Setting.IGNORE_CASE, true))
        .buildIndex(Table.of("firms", names("Oak", "Rye")), index);
    Sextant plain = new Sextant(Spec.empty());
    plain.addToIndex(index, Table.of("more", names("Elm")));
    plain.removeFromIndex(index, List.of("0"));
    Result hits =
        new Sextant(Spec.empty().within(1))
            .search(Table.of(index), Table.ofQueries("mine", List.of("EML", "oak")));
    assertThat(hits.collect().column("match", String.class)).containsExactly("Elm");
    assertThat(hits.collect().size()).as("a second run").isOne();
    assertThat(plain.describeIndex(index, true).metric()).isEqualTo("osa");
  }

  @Test
  void aCustomMetricServesAlsoAsAField() throws IOException {
    CustomMetric<String> lengths =
        new CustomMetric<>((a, b) -> Math.abs(a.length() - b.length()), DataType.TEXT);
    Sextant sextant =
        new Sextant(Spec.empty().field(2, "name", "lengths").within(2))
            .withCustomMetrics(
                name -> Optional.<CustomMetric<?>>of(lengths).filter(_ -> name.equals("lengths")));
    assertThat(
            sextant
                .selfJoin(Table.of("firms", names("Oak", "Elms", "Sycamore")))
                .collect()
                .column("distance", Double.class))
        .containsExactly(2.0);
  }

  @Test
  void errorsNameSettingsAndNoSettingIsIgnored() {
    Table firms = Table.of("firms", names("Oak"));
    assertThatThrownBy(() -> new Sextant(Spec.empty().within(1).nearest(2)).cluster(firms))
        .isInstanceOf(UsageException.class)
        .hasMessage("`k` does not apply to `cluster()`");
    assertThatThrownBy(
            () -> new Sextant(Spec.empty().within(1).with(Setting.RIGHT_ID, "a")).selfJoin(firms))
        .hasMessageContaining("`right_id` describes a second file");
    assertThatThrownBy(() -> new Sextant(Spec.empty().within(1).column("nmae")).cluster(firms))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("`column` 'nmae'");
  }
}
