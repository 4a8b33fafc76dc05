package io.sextant.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
  private static final String TABLE =
      """
      name;size;day;code;big;open;a<b
      a;9;2024-01-31;007;9007199254740992;True;x
      b;10.0;2024-01-31 23:30:00;7;9007199254740993;FALSE;y
      c;1e+02;2024-01-31T23:30:00-02:00;1.10;;true;x
      d;NULL;;1.1;-inf;;Zürich
      e;-1,50;2023-12-01;x;1;false; x
      """;

  @TempDir Path folder;

  private Dataset<?> read(String table, DataReader reader) throws IOException {
    return reader.read(Files.writeString(folder.resolve("a.csv"), table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          size>=10 | bc
          size > 10 | c
          size<=9 | ae
          size=10 | b
          size==-1.5 | e
          size!=10 | ace
          size= | d
          size!= | abce
          day=2024-01-31 | ab
          day<=2024-01-31 | abe
          day>2024-01-31 | c
          day>=2024-01-31T23:30Z | bc
          code=7 | b
          code=007 | a
          code!=7 | acde
          code=1.1 | cd
          code="1.1" | d
          big=9007199254740993 | b
          big<9007199254740993 | ade
          open=TRUE | ac
          name>=c | cde
          1='b' | b
          "a<b"=x | ace
          """)
  void comparesAsTheValueSuggests(String condition, String names) throws IOException {
    Dataset<?> read = read(TABLE, new DataReader().columns("name").where(condition));
    assertThat(read.objects().stream().map(String::valueOf).collect(Collectors.joining()))
        .isEqualTo(names);
    assertThat(read.records()).isEqualTo(5);
    assertThat(read.tally().excluded()).isEqualTo(5 - names.length());
    assertThat(read.tally().empty()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size",
        "=5",
        "!=5",
        "size>=",
        "size=>5",
        "size>=1,000",
        "day<=31/01/2024",
        "day<2024-02-30"
      })
  void refusesWhatItWouldMisread(String condition) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new DataReader().where(condition))
        .withMessageContaining("`where`");
  }

  @Test
  void namesACellThatHasNoPlaceInTheOrder() {
    assertThatThrownBy(() -> read(TABLE, new DataReader().columns("name").where("code>=1")))
        .hasMessageContaining("line 6: 'x' is not a plain number");
  }

  @Test
  void aTestedColumnIsComparedOnlyIfChosen() throws IOException {
    assertThat(read("x,y,kind\n1,2,a\n3,4,b\n", new DataReader().where("kind=b")).objects())
        .singleElement()
        .isEqualTo(new double[] {3, 4});
    assertThatThrownBy(() -> read("x,y,z\n1,2,3\n4,5,6\n", new DataReader().where("x>=2")))
        .hasMessageContaining("say which column to compare");
  }
}
