package io.sextant;

import static io.sextant.storage.IndexException.Problem.CORRUPT;
import static io.sextant.storage.IndexException.Problem.NOT_AN_INDEX;
import static io.sextant.storage.IndexException.Problem.TOO_NEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.TestScale;
import io.sextant.internal.storage.Damage;
import io.sextant.storage.IndexException;
import io.sextant.storage.IndexException.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever befalls a file, the index gives a clear refusal or the right answer. */
class DamagedIndexTest {
  private static final int FLIPS_IN_A_FILE = TestScale.of(8, 20);

  @TempDir private Path folder;

  static List<Specimen<?>> small() {
    return List.of(
        Specimens.WORDS,
        Specimens.KEYED_WORDS,
        Specimens.VECTORS,
        Specimens.OWN,
        Specimens.EMBEDDED);
  }

  /** Their files are mapped, and their columns have many blocks. */
  static List<Specimen<?>> large() {
    return List.of(
        Specimens.KEYED_WORDS.sized(4000),
        Specimens.FINGERPRINTS.sized(4000),
        Specimens.VECTORS.sized(1500),
        Specimens.OWN.sized(3000));
  }

  @ParameterizedTest
  @MethodSource({"small", "large"})
  <T> void aFlippedBitIsRefusedOrUnread(Specimen<T> specimen) throws IOException {
    specimen.write(folder);
    Specimen<T>.Checker checker = specimen.checker();
    Random random = new Random(1);
    int refusedBySearches = 0;
    for (Path file : Specimen.filesIn(folder)) {
      int length = (int) Files.size(file);
      int stride = Math.ceilDiv(length, FLIPS_IN_A_FILE);
      for (int from = 0; from < length; from += stride) {
        int at = Math.min(length - 1, from + random.nextInt(stride));
        int bit = random.nextInt(Byte.SIZE);
        Damage.flip(file, at, bit);
        Problem problem = at < 8 ? NOT_AN_INDEX : CORRUPT;
        // A damaged version number may read as a later one.
        List<Problem> problems = 8 <= at && at < 12 ? List.of(TOO_NEW, CORRUPT) : List.of(problem);
        try (Index<T> index = specimen.builder().open(folder)) {
          checker.check(index);
        } catch (IndexException refusal) {
          assertNames(refusal, file, problems);
        } catch (UncheckedIOException refusal) {
          assertNames(refusal.getCause(), file, problems);
          refusedBySearches++;
        }
        assertThatThrownBy(() -> Index.verify(folder))
            .satisfies(refusal -> assertNames(refusal, file, problems));
        Damage.flip(file, at, bit);
      }
    }
    assertThat(refusedBySearches).isPositive();
  }

  @ParameterizedTest
  @MethodSource("small")
  void aFileOfAnotherLengthOrVersionOrNoneIsRefused(Specimen<?> specimen) throws IOException {
    specimen.write(folder);
    for (Path file : Specimen.filesIn(folder)) {
      byte[] sound = Files.readAllBytes(file);
      int length = sound.length;
      for (int other : new int[] {0, 5, 63, 64, length / 2, length - 1, length + 1, 2 * length}) {
        Damage.replace(file, _ -> Arrays.copyOf(sound, other));
        assertRefused(specimen, file, CORRUPT);
      }
      Damage.replace(file, _ -> sound);
      Damage.setVersion(file, 2);
      assertRefused(specimen, file, TOO_NEW);
      Files.delete(file);
      boolean commit = file.endsWith("commit.sxt");
      assertRefused(specimen, commit ? folder : file, commit ? NOT_AN_INDEX : CORRUPT);
      Files.write(file, sound);
    }
  }

  @Test
  void aFileInThePlaceOfAnotherIsRefused(@TempDir Path other) throws IOException {
    Specimens.WORDS.write(folder);
    Specimens.WORDS.sized(81).write(other);
    for (Path file : Specimen.filesIn(folder)) {
      byte[] sound = Files.readAllBytes(file);
      for (Path source : List.of(folder, other)) {
        for (Path stranger : Specimen.filesIn(source)) {
          byte[] bytes = Files.readAllBytes(stranger);
          if (!Arrays.equals(bytes, sound)) {
            Damage.replace(file, _ -> bytes);
            assertRefused(Specimens.WORDS, folder, CORRUPT);
            Damage.replace(file, _ -> sound);
          }
        }
      }
    }
  }

  @Test
  void damageIsRefusedOnManyThreadsAndNeverCopied(@TempDir Path copy) throws IOException {
    Specimen<float[]> specimen = Specimens.VECTORS.sized(1500);
    specimen.write(folder);
    Path segment = Specimen.filesIn(folder).getLast();
    Damage.flip(segment, 100_000, 0);

    try (Index<float[]> index = specimen.builder().openForWriting(folder)) {
      for (ThrowingCallable use :
          List.<ThrowingCallable>of(
              () -> index.searchAll(specimen.items(), Search.nearest(1)), index::compact)) {
        assertThatThrownBy(use)
            .isInstanceOf(UncheckedIOException.class)
            .satisfies(refusal -> assertNames(refusal.getCause(), segment, List.of(CORRUPT)));
      }
      assertThatThrownBy(() -> index.save(copy))
          .satisfies(refusal -> assertNames(refusal, segment, List.of(CORRUPT)));
    }
    assertThat(Index.isSaved(copy)).isFalse();
    assertThatThrownBy(() -> Index.verify(folder)).isInstanceOf(IndexException.class);
  }

  private void assertRefused(Specimen<?> specimen, Path named, Problem problem) {
    assertThatThrownBy(() -> specimen.builder().open(folder))
        .satisfies(refusal -> assertNames(refusal, named, List.of(problem)));
  }

  private static void assertNames(Throwable refusal, Path file, List<Problem> problems) {
    assertThat(refusal).isInstanceOf(IndexException.class).hasMessageContaining(file.toString());
    assertThat(((IndexException) refusal).problem()).isIn(problems);
  }
}
