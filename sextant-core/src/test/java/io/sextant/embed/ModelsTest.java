package io.sextant.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.sextant.duel.Guarded;
import io.sextant.embed.ModelException.Problem;
import io.sextant.metric.Bits;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelsTest {
  private static final Metric<double[]> EUCLIDEAN = Metrics.euclidean();
  private static final Codec<double[]> DOUBLES = Codec.vectors(VectorType.DOUBLES);
  private static final int HEADER = 28;

  private final List<double[]> points = Examples.vectors(100, 5, 1);

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("model");
  }

  @Test
  void aModelLoadsUnderAnotherSpellingOfItsMetric() throws IOException {
    FittedEmbedding<double[]> saved =
        FastMap.fit(points, Metrics.named("minkowski:p=3", VectorType.DOUBLES), 3);
    Models.save(file, saved, DOUBLES);
    Metric<double[]> respelled = Metrics.named("minkowski:p=3.0", VectorType.DOUBLES);
    assertThat(Models.load(file, respelled, DOUBLES).transform(points.getLast()))
        .isEqualTo(saved.transform(points.getLast()));
  }

  @ParameterizedTest
  @EnumSource
  void aLoadedModelIsTheSavedOneAndRefusesAnotherMetric(Method method) throws IOException {
    FittedEmbedding<double[]> saved = method.fit(points, EUCLIDEAN, Fit.to(4));
    Map<String, String> notes = Map.of("metric", "euclidean", "größe", "");
    Models.save(file, saved, DOUBLES, notes);
    assertThat(Models.open(file).notes()).isEqualTo(notes);
    FittedEmbedding<double[]> loaded = Models.load(file, EUCLIDEAN, DOUBLES);
    assertThat(loaded).hasSameClassAs(saved);
    assertThat(loaded.transformCalls()).isZero();
    assertThat(loaded.asContractive().isPresent()).isEqualTo(saved.asContractive().isPresent());
    List<double[]> others = Examples.vectors(20, 5, 2);
    double[][] images = saved.transformAll(others);
    assertThat(loaded.transformAll(others)).isDeepEqualTo(images);
    assertThat(loaded.distance(images[0], images[1]))
        .isEqualTo(saved.distance(images[0], images[1]));
    assertRefused(Metrics.manhattan(), DOUBLES, Problem.OTHER_METRIC);
    assertRefused(Metrics.levenshtein(), Codec.text(), Problem.OTHER_CODEC);
  }

  /** These files were written by format version 1. Never write them again. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PIVOTS")
  void versionOneFilesStillOpen(Method method) throws Exception {
    SavedModel model = Models.open(Path.of(getClass().getResource(method + ".v1.model").toURI()));
    double[] expected =
        Arrays.stream(model.notes().get("image of 1 2 3").split(" ", -1))
            .mapToDouble(Double::parseDouble)
            .toArray();
    assertThat(model.method()).isEqualTo(method);
    assertThat(model.load(EUCLIDEAN, DOUBLES).transform(new double[] {1, 2, 3}))
        .containsExactly(expected, within(1e-12));
  }

  @Test
  void textComesBackExactly() throws IOException {
    List<String> pivots = List.of("", "naïve 😀", "lone " + (char) 0xD800);
    Models.save(file, Lipschitz.ofPivots(pivots, Metrics.levenshtein()), Codec.text());
    assertThat(Models.load(file, Metrics.levenshtein(), Codec.of(DataType.TEXT)).references())
        .isEqualTo(pivots);
    assertRefused(Metrics.hamming(), Codec.text(), Problem.OTHER_METRIC);
    assertRefused(Metric.nonMetric(Metrics.levenshtein()), Codec.text(), Problem.OTHER_METRIC);
  }

  @Test
  void otherBuiltInTypesComeBackExactly() {
    assertRoundTrip(VectorType.FLOATS, new float[] {0.1f, -0f});
    assertRoundTrip(VectorType.UNSIGNED_BYTES, new byte[] {0, -1, 127});
    assertRoundTrip(DataType.BITS, Bits.ofHex("8123456789abcdef0f1"));
    assertRoundTrip(DataType.FIELDS, List.of("", new double[] {0.1, 2}, "Ltd"));
  }

  @Test
  void everyTruncationAndBitFlipIsNamed() throws IOException {
    byte[] whole = small(Method.PIVOTS);
    for (int at = 0; at < whole.length; at++) {
      Problem problem = at < 8 ? Problem.NOT_A_MODEL : Problem.CORRUPT;
      assertRefused(Arrays.copyOf(whole, at), problem);
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      assertRefused(flipped, problem);
    }
    assertRefused(Arrays.copyOf(whole, whole.length + 1), Problem.CORRUPT);
  }

  @Test
  void aSoundHeaderIsStillHeldToItsLimits() throws IOException {
    byte[] whole = small(Method.PIVOTS);
    assertRefused(resealed(whole, bytes -> bytes.putInt(8, 2)), Problem.TOO_NEW);
    assertRefused(resealed(whole, bytes -> bytes.putChar(HEADER + 4, 'X')), Problem.TOO_NEW);
    assertRefused(resealed(whole, bytes -> bytes.putLong(12, 1 << 30)), Problem.CORRUPT);
    assertRefused(resealed(whole, bytes -> bytes.putLong(12, 1L << 50)), Problem.CORRUPT);
    assertRefused(resealed(whole, bytes -> bytes.putInt(HEADER, 1 << 30)), Problem.CORRUPT);
  }

  @ParameterizedTest
  @EnumSource
  void changesUnderASoundChecksumLoadOrAreRefusedCleanly(Method method) throws IOException {
    byte[] whole = small(method);
    int refused = 0;
    for (int at = HEADER; at < whole.length; at++) {
      int place = at;
      Files.write(file, resealed(whole, bytes -> bytes.put(place, (byte) (whole[place] ^ 1))));
      try {
        Models.load(file, EUCLIDEAN, DOUBLES);
      } catch (ModelException expected) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aFailedSaveLeavesTheOldFileAndNoDraft() throws IOException {
    byte[] old = small(Method.PIVOTS);
    Codec<double[]> failing =
        new Codec<>(
            "failing",
            _ -> {
              throw new IllegalStateException();
            },
            DOUBLES.decoder());
    assertThatIllegalStateException()
        .isThrownBy(() -> Models.save(file, Lipschitz.fit(points, EUCLIDEAN, 2), failing));
    assertThat(file).hasBinaryContent(old);
    assertThat(folder.toFile().list()).containsExactly("model");
  }

  @Test
  void aMissingFolderIsNamedAndNotTheDraft() {
    Path lost = folder.resolve("absent/model");
    assertThatExceptionOfType(IOException.class)
        .isThrownBy(() -> Models.save(lost, Lipschitz.fit(points, EUCLIDEAN, 2), DOUBLES))
        .withMessage(lost + ": its folder does not exist");
  }

  @Test
  void spotChecksTakeTurnsOnAFunctionThatIsNotThreadSafe() throws IOException {
    Metric<String> metric = new Guarded<>(Metrics.levenshtein());
    Models.save(file, Lipschitz.ofPivots(List.of("a", "bc"), metric), Codec.text());
    assertThat(Models.load(file, metric, Codec.text()).transform("a")).containsExactly(0, 2);
  }

  private byte[] small(Method method) throws IOException {
    Models.save(file, method.fit(Examples.vectors(4, 2, 3), EUCLIDEAN, Fit.to(2)), DOUBLES);
    return Files.readAllBytes(file);
  }

  /** Changes a file and mends both checksums. */
  private static byte[] resealed(byte[] whole, Consumer<ByteBuffer> change) {
    byte[] copy = whole.clone();
    ByteBuffer bytes = ByteBuffer.wrap(copy);
    change.accept(bytes);
    bytes.putInt(20, checksum(copy, HEADER, copy.length));
    bytes.putInt(24, checksum(copy, 0, 24));
    return copy;
  }

  private static int checksum(byte[] bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }

  private void assertRefused(byte[] content, Problem problem) throws IOException {
    Files.write(file, content);
    assertRefused(EUCLIDEAN, DOUBLES, problem);
  }

  private <T> void assertRefused(Metric<T> metric, Codec<T> codec, Problem problem) {
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> Models.load(file, metric, codec))
        .withMessageStartingWith(file.toString())
        .extracting(ModelException::problem)
        .isEqualTo(problem);
  }

  private static <T> void assertRoundTrip(DataType<T> type, T object) {
    Codec<T> codec = Codec.of(type);
    assertThat(codec.decoder().apply(codec.encoder().apply(object)))
        .usingRecursiveComparison()
        .isEqualTo(object);
  }
}
