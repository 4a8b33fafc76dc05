package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.table;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the cells of a table are taken for, in every format. */
class CellRulesTest {
  private final List<String> notes = new ArrayList<>();
  private final DataReader reader = new DataReader().notingTo(notes::add);

  @ParameterizedTest
  @EnumSource(names = {"CSV", "TSV", "XLSX"})
  void missingValuesAreEmptyAndCountedBySpelling(OutputFormat format) throws IOException {
    String[] rows = {"name|town", "NULL|a", "NULL|a", "\\N|a", " #N/A|a", "Null|a", "Oak|nan"};
    Dataset<?> data = reader.columns("name").same("town").read(table(format, rows));
    assertThat(data.objects()).isEqualTo(List.of("Null"));
    assertThat(data.tally()).isEqualTo(new Tally(data.name(), 1, 4, 1, 0));
    assertThat(notes).singleElement().asString().contains("2 'NULL', 1 '\\N', 1 '#N/A', 1 'nan'");
    assertThat(reader.missing(List.of()).read(table(format, rows)).size()).isEqualTo(6);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSONL", "PARQUET"})
  void typedStringsAreTextUnlessTheListNamesThem(OutputFormat format) throws IOException {
    String[] rows = {"name", "NULL", "NA", "NA"};
    assertThat(texts(reader, table(format, rows))).containsExactly("NULL", "NA", "NA");
    assertThat(texts(reader.missing(List.of("NA")), table(format, rows))).containsExactly("NULL");
  }

  @Test
  void quotedCellsAndPlainListsAreText() throws IOException {
    assertThat(texts(reader, file("a.txt", "NULL\nNA\nNA\n Oak\u00a0\n")))
        .containsExactly("NULL", "NA", "NA", " Oak\u00a0");
    for (String name : List.of("a.csv", "a.tsv")) {
      assertThat(texts(reader.columns("n"), file(name, "n\n\"NULL\"\nNULL\n\"NA\"\n\"NA\"\n")))
          .containsExactly("NULL", "NA", "NA");
    }
  }

  @Test
  void naIsMissingAmongNumbersAndAmongQuotedText() throws IOException {
    String places = "id,lat,lon\na,51.5,-0.12\nb,NA,NA\nc,None,None\nd,NA,NA\n";
    assertThat(reader.read(file("a.csv", places)).size()).isEqualTo(1);
    assertThat(vectors(reader, file("a.txt", "1 2\nNA NA\nNA NA\n")).length).isEqualTo(1);
    String r = "\"name\",\"ok\",\"day\"\n\"Mill\",TRUE,2024-01-02\nNA,NA,NA\nNA,FALSE,NA\n";
    assertThat(texts(reader.columns("name"), file("a.csv", r))).containsExactly("Mill");
    String zips = "name,zip\na,94110\nb,NA\nc,NA\n";
    assertThat(texts(reader.same("zip"), file("a.csv", zips))).containsExactly("a");
  }

  @Test
  void aBareNaThatRepeatsIsAskedAbout() throws IOException {
    String bare = "name,country\n\"Aus, Karas\",NA\nAuss,NA\nEly,GB\n";
    assertThat(texts(reader.columns("name").keep("country"), file("a.csv", bare))).hasSize(3);
    assertRefused(
        reader.same("country"), file("a.csv", bare), "line 3", "`missing=NA`", "`missing=`");
    assertThat(texts(reader, file("a.csv", "name,country\nAus,NA\nEly,GB\n"))).hasSize(2);
    assertThat(texts(reader.missing(List.of("NA")), file("a.csv", bare))).containsExactly("Ely");
    assertThat(texts(reader.missing(List.of()), file("a.csv", bare))).hasSize(3);
  }

  @Test
  void aNumberCanSpellAMissingValue() throws IOException {
    reader.missing(List.of("-999"));
    assertThat(reader.read(file("a.csv", "x,y\n1,2\n-999,-999\n")).size()).isEqualTo(1);
    assertRefused(reader, file("a.csv", "x,y\n1,2\n3,-999\n"), "line 3", "'-999'");
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "TSV", "XLSX", "JSONL", "PARQUET"})
  void blanksThatDoNotShowDoNotCountButArePrinted(OutputFormat format) throws IOException {
    String[] rows = {
      "name|town", "\u00a0|Ely", "\u200b|Ely", "Oak Ltd|Ely", "\u3000O\u200bak\u00a0Ltd |Ely\u202f"
    };
    for (String keys : List.of("", "town")) { // Without keys, Parquet is read a batch at a time.
      reader.columns("name").same(keys.isEmpty() ? new String[0] : new String[] {keys});
      Dataset<?> data = reader.read(table(format, rows));
      assertThat(data.objects()).isEqualTo(List.of("Oak Ltd", "Oak Ltd"));
      assertThat(data.text(0)).isEqualTo("Oak Ltd");
      assertThat(data.text(1)).isEqualTo("\u3000O\u200bak\u00a0Ltd ");
      assertThat(data.keys().same()).allMatch("Ely"::equals);
    }
  }

  @Test
  void numbersLoseTheirBlanksToo() throws IOException {
    assertThat(vectors(reader.header(true), file("a.csv", "x;y\n1,5\u00a0;\u200b2\n")))
        .isDeepEqualTo(new double[][] {{1.5, 2}});
  }

  @ParameterizedTest
  @CsvSource({
    "94110, 94110.0, true",
    "0, -0.00, true",
    "100000, 1e+05, true",
    "12000000, 1.2E7, true",
    "true, TRUE, true",
    "2024-02-29, 2024-02-29 00:00:00, true",
    "2024-02-29, 2024-02-29T00:00:00.000Z, true",
    "2024-02-29T13:05, 2024-02-29 14:05:00+01, true",
    "2024-02-29, 2024-02-29 00:00:01, false",
    "7, 007, false",
    "12, 12.000, false",
    "1.1, 1.10, false",
    "100000, 1E5, false"
  })
  void aKeyHasOneSpelling(String one, String other, boolean equal) throws IOException {
    Dataset<?> data = reader.columns("n").same("k").read(file("a.csv", "n,k\na," + one));
    Dataset<?> queries = reader.readQueries(file("b.csv", "n,k\na," + other), data);
    assertThat(queries.keys().same().equals(data.keys().same())).isEqualTo(equal);
    assertThat(queries.keys().sharesNoneWith(data.keys())).isNotEqualTo(equal);
  }

  @Test
  void notesWithoutRulesGiveThoseOfTheFirstRelease() throws IOException {
    String text = "name,zip\nNULL,1.0\nOak\u00a0,NA\nNA,NA\n";
    reader.columns("name").same("zip").following(Map.of("type", "text"));
    Dataset<?> old = reader.read(file("a.csv", text));
    assertThat(old.objects()).isEqualTo(List.of("NULL", "Oak\u00a0", "NA"));
    assertThat(old.keys().same()).containsExactly("1.0", "NA", "NA");
    DataReader later = new DataReader().columns("name");
    assertThat(later.readQueries(file("b.csv", text), old).objects()).isEqualTo(old.objects());
    assertThat(reader.missing(List.of("NA")).read(file("a.csv", text)).size()).isEqualTo(1);
  }

  @Test
  void theListOfMissingValuesTravelsWithTheRules() throws IOException {
    Dataset<?> data = reader.columns("n").missing(List.of("?")).read(file("a.csv", "n\na\n"));
    DataReader later = new DataReader().columns("n").following(data.rules());
    assertThat(texts(later, file("b.csv", "n\n?\nNULL\n"))).containsExactly("NULL");
    assertThat(data.rules().keySet()).allMatch(key -> key.startsWith("rule."));
  }

  @Test
  void aStrayQuoteInTsvMergesNoLines() throws IOException {
    String start = "id\ttitle\n1\t\"Rock on\n2\tplain\n3\tVinyl 12\"\n";
    reader.columns("title");
    for (String end : List.of("\n", "\r\n", "\r")) {
      assertThat(texts(reader, file("a.tsv", start.replace("\n", end))))
          .containsExactly("\"Rock on", "plain", "Vinyl 12\"");
    }
    assertThat(texts(reader, file("-", start + "4\t\"Heroes\" (live)\n5\t\"open")))
        .containsExactly("\"Rock on", "plain", "Vinyl 12\"", "\"Heroes\" (live)", "\"open");
    assertThat(texts(reader, file("a.tsv", "title\tsize\n\"Rock\t12\"\n")))
        .containsExactly("\"Rock");
    assertThat(texts(reader.columns("2").header(false), file("a.tsv", "1\t\"a\n2\tb\"\n")))
        .containsExactly("\"a", "b\"");
  }

  @Test
  void strayQuotesAreTextBetweenBarsAndAreToldOfInCsv() throws IOException {
    String text = "id,title\n1,\"Rock on\n2,plain\n3,Vinyl 12\"\n";
    assertThat(texts(reader.columns("title"), file("a.csv", text))).hasSize(1);
    assertThat(notes).singleElement().asString().contains("one record of lines 2 to 4");
    assertThat(texts(reader, file("a.csv", text.replace(',', '|')))).hasSize(3);
  }

  @Test
  void rowsOfValuesFollowTheSameRules() throws IOException {
    Records<?> records = rowsOfValues("Oak\u00a0Ltd ");
    assertThat(records.object()).isEqualTo("Oak Ltd");
    assertThat(records.written()).isEqualTo("Oak\u00a0Ltd ");
    assertThat(rowsOfValues("NULL").object()).isEqualTo("NULL");
    assertThatThrownBy(rowsOfValues("[1, 2]")::object).hasMessageContaining("`metric`");
  }

  /** Returns a cursor on a row such as Spark gives, of which no sample can be taken. */
  private Records<?> rowsOfValues(String cell) throws IOException {
    Row row = new Row(0, TypedCells.of(new Object[] {cell}));
    Records<?> records =
        new TypedTable(List.of("name"), List.of(TypedTable.CellKind.TEXT))
            .open("frame", reader.options(false), _ -> () -> row);
    assertThat(records.next()).isTrue();
    return records;
  }

  @Test
  void quotedTsvStillReads() throws IOException {
    String text =
        "id\ttitle\n1\t\"a\r\n\r\nb\"\n2\t\"12\"\" \"\"x\"\"\"\n3\t\"a\tb\"\n4\t\"\"\n5\tz";
    Dataset<?> data = reader.columns("title").read(file("a.tsv", text));
    assertThat(data.objects()).isEqualTo(List.of("a\r\n\r\nb", "12\" \"x\"", "a\tb", "z"));
    assertThat(data.place(4)).isEqualTo("a.tsv, line 8");
    assertThat(notes).isEmpty();
  }

  @Test
  void digitsWithLeadingZerosAreText() throws IOException {
    String phones = "020 7946 0958\n120 7946 0958\n20 7946 958\n";
    Dataset<?> data = reader.read(file("a.txt", phones));
    assertThat(data.description()).isEqualTo("each line as text");
    assertThat(data.isFormatGuessed()).isTrue();
    assertThat(reader.read(file("a.txt", "020,7946\n20,7946\n")).isText()).isTrue();
    assertThat(reader.read(file("a.txt", "+44 20 7946\n44 20 7946\n")).isText()).isTrue();
    assertThat(reader.read(file("a.txt", "+1 20\n-1 20\n")).isText()).isFalse();
    assertRefused(reader, file("a.txt", "007 1.5 2\n"), "line 1", "leading zero");
    assertRefused(reader, file("a.txt", "20 7946\n".repeat(200) + "020 7946"), "line 201");
    reader.columns("area,number");
    for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.JSONL, OutputFormat.XLSX)) {
      assertThat(texts(reader, table(format, "area|number", "020|7946")))
          .containsExactly("020 7946");
    }
    reader.columns().expecting(List.of(VectorType.DOUBLES));
    assertThat(reader.read(file("a.txt", phones)).description()).isEqualTo("vectors of 3 numbers");
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "TSV", "XLSX", "JSONL", "PARQUET"})
  void aListInOneCellIsAVector(OutputFormat format) throws IOException {
    String[] rows = {
      "t|e", "a|[0.1, 2]", "b|[ 1.\n -1.e-05]", "c|[]", "d|{3,4}", "e|(np.float32(5.0), 6)"
    };
    assertThat(vectors(reader.columns("e"), table(format, rows)))
        .isDeepEqualTo(new double[][] {{0.1, 2}, {1, -1e-5}, {3, 4}, {5, 6}});
    assertThat(vectors(reader, table(format, "t|e", "a|51.5,-0.1", "b|1.5 2.5")))
        .isDeepEqualTo(new double[][] {{51.5, -0.1}, {1.5, 2.5}});
    assertThat(texts(reader, table(format, "t|e", "a|1,234.5", "b|1.2.3"))).hasSize(2);
    assertRefused(reader, table(format, "t|e", "a|[1. 2. ... 3.]"), "'...'");
    assertRefused(reader, table(format, "t|e", "a|[1, 2]", "b|[1, x]"), "'[1, x]'");
    assertThat(texts(reader, table(format, "t|e", "a|(1,200)", "b|[a]"))).hasSize(2);
    assertThat(texts(reader.expecting(List.of(DataType.TEXT)), table(format, rows))).hasSize(5);
  }

  @Test
  void aSeriesInOneCellLosesItsPadding() throws IOException {
    reader.columns("e").anyLength(true).expecting(List.of(VectorType.DOUBLES));
    assertThat(vectors(reader, file("a.csv", "e\n[1 2 nan]\n[3]\n")))
        .isDeepEqualTo(new double[][] {{1, 2}, {3}});
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "JSONL", "PARQUET"})
  void repeatedIdsAreCounted(OutputFormat format) throws IOException {
    // Aa and BB have the same hash code.
    reader.id("id").read(table(format, "id|name", "BB|a", "Aa|b", "1|c"));
    assertThat(notes).isEmpty();
    reader.read(table(format, "id|name", "Aa|a", "BB|b", "BB|c", "1|d", "Aa|e"));
    assertThat(notes).singleElement().asString().contains("'BB' repeats", "2 records");
  }

  @Test
  void phoneNumbersNeedNoGuardAndGuardsAreCounted() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table = OutputFormat.CSV.open(out, new Header().text("a", "b", "c"), false)) {
      table.texts(List.of("+44 (0)20 7946-0958", "=1+1", "+A1")).endRow();
      assertThat(table.guardedCells()).isEqualTo(2);
    }
    assertThat(out.toString(UTF_8)).endsWith("\n+44 (0)20 7946-0958,'=1+1,'+A1\n");
  }
}
