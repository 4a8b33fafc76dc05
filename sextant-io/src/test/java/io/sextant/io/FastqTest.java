package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastqTest {
  private final DataReader reader = new DataReader();

  @ParameterizedTest
  @ValueSource(strings = {"a.fastq", "a.FQ", "standard input"})
  void qualitiesMayBeWrappedAndLookLikeHeaders(String name) throws InputException {
    String text = "@007 x\r\nACg\r\nt\r\n+007 x\r\n@I\r\n+I\r\n@none\n\n+\n\n@b\nNN\n+\n@@";
    Dataset<?> read = reader.read(file(name, text));
    assertThat(read.as(DataType.SEQUENCE).objects()).containsExactly("ACGT", "NN");
    assertThat(read.ids()).containsExactly("007", "none", "b");
  }

  @Test
  void handlesAreNotFastq() throws InputException {
    assertThat(texts(reader, file("a.txt", "@ann\nbob\n+44 20\n"))).hasSize(3);
  }

  @Test
  void brokenFastqNamesTheLine() {
    assertRefused(reader, file("a.fq", "@a\nAC\n+\nII\n@b\nAC\n+\nI"), "line 5", "cut short");
    assertRefused(reader, file("a.fq", "@a\nAC\n+\nI\n@b\nAC\n+\nII\n"), "line 1", "2 letters");
    assertRefused(reader, file("a.fq", "@a\nAC\n@b\nAC\n+\nII\n"), "line 3", "'+' line");
    assertRefused(reader, file("a.fq", ">a\nAC\n"), "line 1", "'@' line");
  }
}
