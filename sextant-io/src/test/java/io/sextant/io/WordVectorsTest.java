package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static io.sextant.io.Fixtures.vectors;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordVectorsTest {
  private static final String GLOVE = "# 0.5 1\n, -1 2e-1 \n\" 3 4\n2010 5 6\n. . . 7 8\nid 9 0\n";

  private final DataReader reader = new DataReader().expecting(List.of(VectorType.DOUBLES));

  @ParameterizedTest
  @ValueSource(strings = {"", "6 2\n", "# made in 2019 by us\n", "word x y\n"})
  void anyWordIsAnId(String header) throws InputException {
    Dataset<?> read = reader.read(file("a.txt", header + GLOVE));
    assertThat(read.ids()).containsExactly("#", ",", "\"", "2010", ". . .", "id");
    assertThat(vectors(read))
        .isDeepEqualTo(new double[][] {{0.5, 1}, {-1, 0.2}, {3, 4}, {5, 6}, {7, 8}, {9, 0}});
  }

  @Test
  void aHeaderShowsThatNumbersAreIds() throws InputException {
    String rows = "7 0.5 1\n3 2 4\n";
    assertThat(reader.read(file("a.emb", "2 2\n" + rows)).ids()).containsExactly("7", "3");
    assertThat(vectors(reader, file("a.emb", rows))).hasDimensions(2, 3);
  }

  @Test
  void textStaysText() throws InputException {
    assertThat(texts(new DataReader(), file("a.txt", "Room 12 4\nHall 3 1\n"))).hasSize(2);
    assertThat(texts(reader.expecting(List.of(DataType.TEXT)), file("a.txt", GLOVE))).hasSize(6);
  }

  @Test
  void aRaggedRowNamesTheLine() {
    assertRefused(reader, file("a.txt", GLOVE + "long 1 2 3\n"), "line 7", "4 cells");
    assertRefused(reader, file("a.txt", GLOVE + "short 1\n"), "line 7", "2 cells");
  }
}
