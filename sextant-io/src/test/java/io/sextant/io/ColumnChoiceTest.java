package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.table;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which columns are chosen, and in which order they are compared. */
class ColumnChoiceTest {
  private final List<String> notes = new ArrayList<>();
  private final DataReader reader = new DataReader().notingTo(notes::add);

  @ParameterizedTest
  @EnumSource(names = {"CSV", "TSV", "XLSX", "JSONL", "PARQUET"})
  void everyNameCanBeChosen(OutputFormat format) throws IOException {
    String[] rows = {"Name, in full|Name|2019|1-2|2|12\" \"x\"|city", "a|b|c|d|e|f|g"};
    Map<String, String> choices =
        Map.of(
            "Name, in full", "a",
            "city,name, in full,Name", "g a b",
            "\"Name, in full\", city", "a g",
            "2019", "c",
            "1-2", "d",
            "\"2\"", "e",
            "12\" \"x\"", "f",
            "city,1,2", "g a b");
    for (Map.Entry<String, String> choice : choices.entrySet()) {
      assertThat(texts(reader.columns(choice.getKey()), table(format, rows)))
          .containsExactly(choice.getValue());
    }
    assertThat(notes).singleElement().asString().contains("double quotes");
    String name = "Name, in full";
    Dataset<?> data =
        reader.columns("city").id(name).keep(name + ",2019").same(name).read(table(format, rows));
    assertThat(data.label(0)).isEqualTo(new Labelled.Label("a", "g", List.of("a", "c")));
    assertThat(data.keys().same()).containsExactly("a");
  }

  @Test
  void aSecondFileMayLackKeptColumnsButNoKeys() throws IOException {
    Dataset<?> data = reader.columns("n").keep("a,b").same("a").read(file("a.csv", "n,a,b\nx,1,2"));
    assertThat(data.lacksKeptColumn()).isFalse();
    Dataset<?> second = reader.readQueries(file("b.csv", "n,a\nx,1"), data);
    assertThat(second.lacksKeptColumn()).isTrue();
    assertThat(second.keptNames()).containsExactly("a");
    assertThatThrownBy(() -> reader.same("a,n").readQueries(file("b.csv", "n,a\nx,1"), data))
        .hasMessageContaining("`same` has 2 columns here, but 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "TSV", "XLSX", "JSONL", "PARQUET"})
  void namedColumnsPairByName(OutputFormat format) throws IOException {
    reader.expecting(List.of(VectorType.DOUBLES));
    Dataset<?> data = reader.read(file("a.csv", "id,x,y\nA,1,2\n"));
    assertThat(queries(table(format, "Y|id|X", "2|B|1"), data)).containsExactly(1, 2);
    assertThat(queries(table(format, "p|q", "2|1"), data)).containsExactly(2, 1);
    assertThatThrownBy(() -> queries(table(format, "y|z", "2|1"), data))
        .hasMessageContainingAll("'y', 'z'", "'x', 'y'", "`right_column`");
    assertThat(vectors(reader.following(data.rules()), table(format, "y|x", "2|1"))[0])
        .containsExactly(1, 2);
    reader.columns("y,x").pairedByPosition(true);
    assertThat(queries(table(format, "x|y", "1|2"), data)).containsExactly(2, 1);
  }

  private double[] queries(Source source, Dataset<?> data) throws IOException {
    return vectors(reader.readQueries(source, data))[0];
  }

  @Test
  void aNumberStandsForTheFirstFilesName() throws IOException {
    Dataset<?> data = reader.columns("2").header(true).read(file("a.csv", "town,name\nEly,Oak"));
    assertThat(reader.readQueries(file("b.csv", "name,town\nAsh,Rye"), data).text(0))
        .isEqualTo("Ash");
    assertThatThrownBy(() -> reader.id("1").readQueries(file("b.csv", "name,town\nAsh,Rye"), data))
        .hasMessageContaining("`right_column`");
  }

  @Test
  void theColumnsOfAFieldPairByName() throws IOException {
    reader.fields(
        List.of(
            new Field(List.of("1-2"), DataType.TEXT),
            new Field(List.of("lng,lat"), VectorType.DOUBLES, true)));
    Dataset<?> data = reader.read(file("a.csv", "first,last,lng,lat\nAnn,Oak,10,60"));
    Dataset<?> second =
        reader.readQueries(file("b.csv", "last,first,lat,lng\nOak,Ann,60,10"), data);
    for (Dataset<?> each : List.of(data, second)) {
      assertThat(each.as(DataType.FIELDS).objects().getFirst())
          .containsExactly("Ann Oak", new double[] {60, 10});
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "longitude,latitude",
        "lng,lat",
        "Long,Lat",
        "pickup_lon,pickup_lat",
        "decimalLongitude,decimalLatitude",
        "Lon (deg),y"
      })
  void aHeaderSaysWhichIsTheLatitude(String header) throws IOException {
    String text = header + "\n10,60\n";
    assertThat(vectors(reader, file("a.csv", text))[0]).containsExactly(10, 60);
    Dataset<?> data = reader.places(true).read(file("a.csv", text));
    assertThat(vectors(data)[0]).containsExactly(60, 10);
    assertThat(data.description())
        .startsWith("the columns ")
        .endsWith(" as latitude and longitude");
    assertThat(queries(file("b.csv", "lat,longitude\n61,11"), data)).containsExactly(61, 11);
    assertThat(vectors(reader.columns(header), file("a.csv", text))[0]).containsExactly(60, 10);
    assertThat(vectors(reader.following(Map.of()), file("a.csv", text))[0]).containsExactly(10, 60);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0,1,2,3\n5,1,2,3", "0,1\n5,6", "0\nOak", "0,1\nOak,Ely", "2019,2020,2021\n4,5,6"})
  void namesThatAreNumbersAreAskedAbout(String text) throws IOException {
    assertRefused(reader, file("a.csv", text), "`header=true` or `header=false`");
    reader.expecting(List.of(DataType.TEXT));
    assertThat(reader.columns("1-").header(true).read(file("a.csv", text)).records()).isEqualTo(1);
    assertThat(reader.header(false).read(file("a.csv", text)).records()).isEqualTo(2);
  }

  @Test
  void pandasIndexShowsItsHeader() throws IOException {
    assertRefused(reader, file("-", "0\t1\t2\n5\t6\t7\n"), "`header=true`");
    assertThat(vectors(reader, file("a.csv", ",0,1\n0,5,6\n1,7,8\n")))
        .isDeepEqualTo(new double[][] {{5, 6}, {7, 8}});
  }

  @Test
  void rowNamesOfRAreIds() throws IOException {
    String text = "x\ty\ng1\t1.5\t2\ng2\t3\t4\n";
    Source spaces = file("a.txt", "\"x\" \"y\"\n\"g1\" 1.5 2\n\"g2\" 3 4\n");
    for (Source source :
        List.of(file("a.tsv", text), file("a.csv", text.replace('\t', ',')), spaces)) {
      Dataset<?> data = reader.read(source);
      assertThat(data.ids()).containsExactly("g1", "g2");
      assertThat(vectors(data)).isDeepEqualTo(new double[][] {{1.5, 2}, {3, 4}});
    }
    Dataset<?> names = reader.columns("name").read(file("a.csv", "\"name\"\n\"7\",\"Oak\"\n"));
    assertThat(names.label(0)).isEqualTo(new Labelled.Label("7", "Oak", List.of()));
  }

  @Test
  void unquotedCommasAndTitlesAreNoRowNames() throws IOException {
    assertThat(reader.read(file("a.tsv", "Report\tMay\nid\tx\ty\na\t1\t2\n")).hasIds()).isFalse();
    assertRefused(
        reader.columns("name"), file("a.csv", "id,name\n1,Oak, Ann\n2,Ash, Bo\n"), "3 cells");
    assertRefused(reader, file("a.csv", "name,price\nOak,1,5\nAsh,2,5\n"), "3 cells");
  }

  @Test
  void aListThatStartsWithTheLongitudeIsRefused() {
    String feature = "{\"geometry\": {\"coordinates\": [10, 60]}}\n";
    reader.places(true).columns("geometry.coordinates");
    assertRefused(reader, file("a.jsonl", feature), "longitude first");
  }

  @Test
  void aSettingThatAFormatHasNoUseForIsRefused() throws IOException {
    String json = "{\"n\": \"a\"}\n";
    String fasta = ">a\nACGT\n";
    assertRefused(new DataReader().sheet("2"), file("a.csv", "1,2"), "as csv", "`sheet`");
    assertRefused(new DataReader().delimiter(";"), file("a.jsonl", json), "`delimiter`");
    assertRefused(new DataReader().delimiter(";"), file("a.lines", "a;b"), "`delimiter`");
    assertRefused(new DataReader().header(false), file("a.jsonl", json), "`header=false`");
    assertRefused(new DataReader().header(true), file("a.jsonl", "[1]\n[2]"), "`header=true`");
    assertRefused(new DataReader().header(true), file("a.fa", fasta), "`header=true`");
    assertRefused(new DataReader().missing(List.of("N")), file("a.fa", fasta), "`missing`");
    assertRefused(new DataReader().expectingIntegers(), file("a.fa", fasta), "`as`");
    DataReader latin = new DataReader().encoding(StandardCharsets.ISO_8859_1);
    assertRefused(latin, table(OutputFormat.XLSX, "n", "a"), "`encoding`");

    Dataset<?> first = reader.columns("n").delimiter(";").read(file("a.csv", "n;m\na;b"));
    assertThat(reader.readQueries(file("b.jsonl", json), first).size()).isEqualTo(1);
    assertThat(reader.sharedWithSecondFile(true).read(file("b.jsonl", json)).size()).isEqualTo(1);
  }
}
