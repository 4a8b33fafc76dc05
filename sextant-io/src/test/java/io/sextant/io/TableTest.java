package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.endless;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private final DataReader reader = new DataReader();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFid,name\r\n007,\"Acme, Ltd\"\r\n8,Zoë\r\n",
        "id;name\n007;Acme, Ltd\n8;Zoë\n",
        "id|name\n007|Acme, Ltd\n8|Zoë\n",
        "id\tname\n007\tAcme, Ltd\n8\tZoë\n",
        "id, name\n007, \"Acme, Ltd\"\n8, Zoë\n",
        "id, name\n007,\"Acme, Ltd\"\n8, Zoë\n",
        "sep=;\nid;name\n007;Acme, Ltd\n8;Zoë\n",
        "Our firms\n\nid,name\n007,\"Acme, Ltd\"\n8,Zoë\n",
        "Our firms,\n,\nid,name\n007,\"Acme, Ltd\"\n,\n\n8,Zoë\n,\n",
        "ID,Name \n007,\"Acme, Ltd\"\n8,Zoë",
        "id,name,,\n007,\"Acme, Ltd\",,\n8,Zoë,,\n",
        "id,name\n007,\"Acme, Ltd\",\n8,Zoë,\n"
      })
  void spreadsheetHabitsGiveTheCleanResult(String text) throws IOException {
    for (String name : List.of("a.csv", "standard input")) {
      for (DataReader asked :
          List.of(new DataReader().id("id").columns("name"), new DataReader().id("1"))) {
        Dataset<String> data = asked.read(file(name, text)).as(DataType.TEXT);
        assertThat(data.objects()).containsExactly("Acme, Ltd", "Zoë");
        assertThat(data.id(0)).isEqualTo("007");
        assertThat(data.records()).isEqualTo(2);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2.5\n3,4\n",
        "x,y\n1.5,2.5\n3,4\n",
        "1,5;2,5\n3;4\n",
        "1,5;2,5\n3,0;4,0\n",
        "x;y\n1,5;2,5\n3;4\n",
        "x,y\n\"1,5\",\"2,5\"\n3,4\n",
        "Points\nx,y\n1.5,2.5\n3,4\n",
        "id,x,y\n1,1.5,2.5\n2,3,4\n",
        ",x,y\n0,1.5,2.5\n1,3,4\n"
      })
  void columnsOfNumbersAreVectors(String text) throws IOException {
    assertThat(vectors(reader, file("a.csv", text))).isEqualTo(new double[][] {{1.5, 2.5}, {3, 4}});
  }

  @Test
  void columnsGoByNameNumberOrRange() throws IOException {
    String text = "a,b,c,d\n1,2,3,4\n";
    assertThat(vectors(reader.columns("d", "1", "2-3"), file("a.csv", text))[0])
        .containsExactly(4, 1, 2, 3);
    assertThat(vectors(reader.columns("3-"), file("a.csv", text))[0]).containsExactly(3, 4);
    assertRefused(reader.columns("2-5"), file("a.csv", text), "`column` 2-5", "1 to 4");
    assertRefused(reader.columns("0"), file("a.csv", text), "1 to 4");
    assertRefused(reader.columns("e"), file("a.csv", text), "'e'", "'a', 'b', 'c', 'd'");
    assertRefused(reader.columns("a"), file("a.csv", "a,a\n1,2\n"), "several columns");
  }

  @Test
  void severalTextColumnsAreJoined() throws IOException {
    assertThat(
            texts(reader.columns("first", "last"), file("a.tsv", "first\tlast\nJo\tDoe\n\tRoe\n")))
        .containsExactly("Jo Doe", "Roe");
  }

  @Test
  void anEmptyCellIsARecordWithNoObject() throws IOException {
    Dataset<?> data =
        reader
            .columns("name")
            .keep("City")
            .read(file("a.csv", "name,city\n,Cork\nb,\"L\ny\"\n ,x\nd,z\n"));
    assertThat(data.records()).isEqualTo(4);
    assertThat(data.objects()).hasSize(2);
    assertThat(List.of(data.recordOf(0), data.recordOf(1))).containsExactly(1, 3);
    assertThat(data.keptNames()).containsExactly("city");
    assertThat(data.kept(1)).containsExactly("L\ny");
    assertThat(data.locate(new InvalidObjectException("is odd").at("item", 1)))
        .hasMessage("a.csv, line 6: the record is odd");
  }

  @Test
  void whatIsAmbiguousIsRefusedWithTheOption() throws IOException {
    assertRefused(reader, file("a.csv", "Ann\nBob\n"), "line 1", "`header=true` or `header=false`");
    assertRefused(reader, file("a.csv", "0,1,2\n0.5,1.5,2.5\n"), "`header=true` or `header=false`");
    assertRefused(reader, file("a.csv", "name,age\nAnn,3\n"), "`column`", "'name', 'age'");
    assertRefused(reader, file("a.tsv", "x,y\n1.5,2\n"), "no tabs", "`delimiter`");
    assertRefused(reader, file("a.csv", "1,a;b\n2,c;d\n"), "`delimiter`");
    assertRefused(reader, file("a.csv", "x;y\n1,234;5\n"), "line 2", "'1,234'", "thousands");
    assertRefused(reader, file("a.csv", "x;y\n1,5;2\n1.234;2\n"), "line 3", "decimal mark");
    assertThat(texts(reader.header(true), file("a.csv", "Ann\nBob\n"))).containsExactly("Bob");
    assertThat(texts(reader.header(false), file("a.csv", "Ann\nBob\n"))).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN,2", "Infinity,2", "1", "1,2,3", "1,", "\"1,2", "\"1\"2,3"})
  void aBadRowIsRefusedWithItsLine(String bad) {
    assertRefused(reader, file("a.csv", "1,2\n" + bad + "\n1,3\n"), "a.csv, line 2");
  }

  @Test
  void aBadFirstRowIsNotDroppedAsAHeaderOrTitle() {
    assertRefused(reader, file("a.csv", "NaN,2\n1,2\n1,3\n"), "line 1");
    assertRefused(reader, file("a.csv", "x,2\n1,2\n1,3\n"), "line 1");
    assertRefused(reader, file("a.csv", "1\n1,2\n1,3\n"), "line 2");
  }

  @Test
  void aQuoteThatNeverClosesIsRefusedAtTheLimit() {
    assertRefused(reader.columns("a"), endless("a.csv", "a,b\n1,\"", "x\n"), "line 2", "limit");
  }

  @Test
  void queriesMayLackTheColumnsOfTheData() throws IOException {
    Dataset<?> names = reader.columns("name").id("id").read(file("a.csv", "id,name\n7,Ann\n"));
    for (Source queries :
        List.of(
            file("q.txt", "Jo\n"), file("q.txt", "name\nJo\n"), file("q.csv", "x,name\n1,Jo\n"))) {
      Dataset<String> read = reader.readQueries(queries, names).as(DataType.TEXT);
      assertThat(read.objects()).containsExactly("Jo");
      assertThat(read.id(0)).isEqualTo("0");
    }
    assertThat(reader.readQueries(file("q", "name,id\nJo,9\n"), names).id(0)).isEqualTo("9");
    assertThatThrownBy(() -> reader.readQueries(file("q", "id,nom\n1,Jo\n"), names))
        .hasMessageContaining("not in the header");

    Dataset<?> points = reader.columns("x", "y").read(file("a.csv", "id,x,y\n7,1,2\n"));
    assertThat(vectors(reader.readQueries(file("q.txt", "3 4\n"), points))[0])
        .containsExactly(3, 4);
  }

  @Test
  void aFileWithNoRowsHasNoRecords() throws IOException {
    assertThat(reader.columns("name").read(file("a.csv", "")).records()).isZero();
    assertThat(reader.read(file("a.csv", "id,name\n")).records()).isZero();
  }
}
