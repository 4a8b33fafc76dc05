package io.sextant.io;

import static io.sextant.io.Fixtures.assertRefused;
import static io.sextant.io.Fixtures.file;
import static io.sextant.io.Fixtures.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.io.internal.stream.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  private final DataReader reader = new DataReader();

  @ParameterizedTest
  @ValueSource(strings = {".gz", ".bz2", ".xz", ".zst"})
  void everyMemberIsReadThoughThePipePauses(String suffix) throws IOException {
    // At the seam no byte is available, as in a pipe whose writer sleeps.
    InputStream pipe =
        new SequenceInputStream(
            new ByteArrayInputStream(compress(suffix, "AAAA\n")),
            new ByteArrayInputStream(compress(suffix, "AAAT\n")));
    assertThat(texts(reader, Source.of("standard input", pipe))).containsExactly("AAAA", "AAAT");
  }

  @ParameterizedTest
  @ValueSource(strings = {".gz", ".bz2", ".xz", ".zst"})
  void aFileCutShortIsRefused(String suffix) throws IOException {
    byte[] whole = compress(suffix, "AAAA\nAAAT\n");
    for (int length = 10; length < whole.length; length++) {
      assertRefused(reader, file("a.txt", Arrays.copyOf(whole, length)), "a.txt");
    }
  }

  @Test
  void bytesAfterTheLastMemberAreNotDropped() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.writeBytes(compress(".gz", "AAAA\n"));
    joined.writeBytes("AAAT\n".getBytes(UTF_8));
    assertRefused(reader, file("a.gz", joined.toByteArray()), "damaged");
  }

  @Test
  void theContentDecidesAndTheInnerExtensionGivesTheFormat() throws IOException {
    assertThat(texts(reader, file("a.txt.gz", "BZh9 plain\n"))).containsExactly("BZh9 plain");
    assertThat(texts(reader, file("A.CSV.GZ", compress(".xz", "id,name\n1,a\n"))))
        .containsExactly("a");
  }

  private static byte[] compress(String suffix, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = Compression.compress(suffix, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
