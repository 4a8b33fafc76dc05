package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.endless;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.internal.stream.Compression;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonLinesTest {
  /** Backticks stand for quotes. */
  private static Source json(String name, String text) {
    return file(name, text.replace('`', '"'));
  }

  private static Source json(String text) {
    return json("a.jsonl", text);
  }

  private static DataReader names() {
    return new DataReader().columns("name");
  }

  @Test
  void keysAreColumnsInAnyOrderAndNumbersKeepTheirText() throws IOException {
    Dataset<?> data =
        names()
            .id("id")
            .keep("at.city", "at")
            .read(
                json(
                    """
                    {`id`: 1.50, `name`: `Acme`, `at`: {`city`: `Leeds`, `n`: [1.0]}}
                    {`at.city`: `York`, `name`: `Zo\\u00eb`, `id`: 12345678901234567890}
                    {`id`: `007`, `name`: null, `at`: null}
                    {`id`: true, `name`: NaN}
                    {}
                    """));
    assertThat(data.ids()).containsExactly("1.50", "12345678901234567890", "007", "true", "");
    assertThat(data.as(DataType.TEXT).objects()).containsExactly("Acme", "Zoë");
    assertThat(data.kept(0)).containsExactly("Leeds", "{\"city\":\"Leeds\",\"n\":[1.0]}");
    assertThat(data.kept(1)).containsExactly("York", "");
  }

  @Test
  void aKeyThatFirstAppearsLateIsFoundIfNamedAndRefusedIfItMightMatter() throws IOException {
    String late = "{`x`: 1, `y`: 2}\n".repeat(5000) + "{`x`: 3, `v`: [1, 2], `note`: `hi`}\n";
    Dataset<?> data = new DataReader().columns("v").keep("note").read(json(late));
    assertThat(vectors(data)).isDeepEqualTo(new double[][] {{1, 2}});
    assertThat(data.recordOf(0)).isEqualTo(5000);
    assertThat(data.kept(5000)).containsExactly("hi");
    assertThat(new DataReader().columns("x").read(json(late)).records()).isEqualTo(5001);
    assertRefused(new DataReader(), json(late), "line 5001", "'v' first appears", "`column`");
    assertRefused(names(), json(late), "'name'", "'x', 'y', 'v', 'note'");
  }

  @Test
  void arraysAreVectorsSeriesOrSets() throws IOException {
    assertThat(vectors(new DataReader(), json("{`id`: 1, `v`: [1, 2.5]}\n{`v`: [3e2, -4]}")))
        .isDeepEqualTo(new double[][] {{1, 2.5}, {300, -4}});
    assertThat(vectors(new DataReader(), json("[`1.5`, `2`]\n[3, `4`]")))
        .isDeepEqualTo(new double[][] {{1.5, 2}, {3, 4}});
    DataReader series = new DataReader().expecting(List.of(VectorType.DOUBLES)).anyLength(true);
    assertThat(vectors(series, json("[[1, 2], [3, 4]]\n[5, 6, null]\n")))
        .isDeepEqualTo(new double[][] {{1, 2, 3, 4}, {5, 6}});
    DataReader sets = new DataReader().expecting(List.of(DataType.TEXT));
    assertThat(texts(sets, json("[`new york`, `b`]\n[7, 9007199254740993]\n[]\n[{`a`:1},2]")))
        .containsExactly("new␣york b", "7 9007199254740993", "[{\"a\":1},2]");
    assertRefused(series, json("[1]\n[9007199254740993]"), "line 2", "more digits");
    assertRefused(new DataReader(), json("[1, 2]\n[1, `x`]"), "line 2", "not a finite number");
  }

  @Test
  void bareValuesServeAsDataAndAsQueries() throws IOException {
    assertThat(texts(new DataReader(), json("`a\\nb`\nnull\n`007`")))
        .containsExactly("a\nb", "007");
    assertThat(vectors(new DataReader(), json("[1, 2]\n"))).isDeepEqualTo(new double[][] {{1, 2}});
    DataReader reader = names().id("id");
    Dataset<?> data = reader.read(json("{`id`: 1, `name`: `a`}"));
    assertThat(reader.readQueries(json("`b`\n`c`"), data).objects()).isEqualTo(List.of("b", "c"));
    assertThat(reader.readQueries(json("{`name`: `b`}"), data).ids()).containsExactly("0");
    assertRefused(names(), json("{`name`: `a`}\n`b`"), "line 2", "some are not");
  }

  @Test
  void filesAsTheyAreSavedGiveOneResult() throws IOException {
    String clean = "{\"name\": \"é\"}\n{\"name\": \"b\"}\n";
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = Compression.compress("a.gz", packed)) {
      out.write(clean.getBytes(UTF_8));
    }
    for (Source source :
        List.of(
            file("standard input", clean),
            file("a.NDJSON", "\uFEFF\r\n" + clean.replace("\n", "\r\n \r\n")),
            file("a.txt", ("\uFEFF" + clean).getBytes(UTF_16LE)),
            file("standard input", packed.toByteArray()),
            file("a.json", clean),
            json("pretty", "{\n `Name `: `é`\n}\n{\n `Name `: `b`\n}"),
            json("a.json", "[{`name`: `é`}, {`name`: `b`}]"),
            json("standard input", "[\n {`name`: `é`},\n {`name`: `b`}\n]\n"))) {
      assertThat(texts(names(), source)).containsExactly("é", "b");
    }
    assertThat(texts(new DataReader(), json("a.json", "[`a`, `b`]"))).containsExactly("a", "b");
    assertThat(texts(names(), json("a.json", "[]"))).isEmpty();
    assertThat(texts(names(), json(""))).isEmpty();
  }

  @Test
  void textThatOnlyStartsLikeJsonStaysText() throws IOException {
    for (String first : List.of("{a{b}{c}}", "[1] Smith, J.", "[INFO] x", "{}", "{1{2}}")) {
      assertThat(texts(new DataReader(), file("a.txt", first + "\n{x}\n")))
          .containsExactly(first, "{x}");
    }
  }

  @Test
  void faultsNameTheLineAndTheCure() {
    String good = "{`name`: `a`}\n";
    assertRefused(names(), json(good + "{`name`: `b`\n" + good), "line 2", "not valid JSON");
    assertRefused(names(), json("-", good + "{'name': 1}\n"), "line 2", "not valid JSON");
    assertRefused(names(), json(good + "{`name`: `b"), "line 2", "ends inside");
    assertRefused(names(), json(good + "{`name`: `b`, `name`: `c`}"), "line 2", "'name' twice");
    assertRefused(names(), json(good.strip() + good), "line 1", "two JSON values");
    assertRefused(names(), json("a.json", "{`data`: [" + good + "]}"), "one JSON object", "jq");
    assertRefused(names(), json("a.json", "[" + (good + ",").repeat(9000) + good), "ends inside");
    assertRefused(names(), file("a.jsonl", "{\"name\":\"é\"}".getBytes(ISO_8859_1)), "`encoding`");
  }

  @Test
  void endlessRecordsAreRefused() {
    assertRefused(names(), endless("a.jsonl", "", "{\"a\":\n"), "100 levels");
    assertRefused(new DataReader(), endless("a.jsonl", "[1]\n[", "1,\n"), "1048576 items");
    assertRefused(names(), json("{`name`: " + "9".repeat(20_000) + "}"), "10000 characters");
  }

  @Test
  void aCopyKeepsTheBytesOfTheOtherRecords() throws IOException {
    String first = "\uFEFF{ \"name\" : \"\\u0061\", \"n\": 1.50 }\r\n\r\n";
    String last = "{\"name\":\"c\"}";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Original all = names().readOriginal(file("-", first + "{\r\n\"name\":\"b\"}\n" + last))) {
      all.writeWithout(BitSet.valueOf(new long[] {2}), out);
    }
    assertThat(out.toString(UTF_8)).isEqualTo(first + last);
    assertThatThrownBy(() -> names().readOriginal(json("a.json", "[{`name`: 1}]")))
        .hasMessageContaining("jq -c");
  }

  @Test
  void theWriterGivesValidJsonForEveryCell() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Header header = new Header().text("i\"d").integer("n").number("d");
    try (TableWriter table = OutputFormat.JSONL.open(out, header, false)) {
      table.text("007").integer(1).number(2).endRow();
      table.text("=a\n\u0001é😀").integer(-1).number(0.1 + 0.2).endRow();
      table.text("").empty().number(Double.POSITIVE_INFINITY).endRow();
      table.text("\uD83Dx").integer(0).number(Double.NaN).endRow();
    }
    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            {"i\\"d":"007","n":1,"d":2}
            {"i\\"d":"=a\\n\\u0001é😀","n":-1,"d":0.30000000000000004}
            {"i\\"d":"","n":null,"d":"Infinity"}
            {"i\\"d":"\\uD83Dx","n":0,"d":null}
            """);
  }
}
