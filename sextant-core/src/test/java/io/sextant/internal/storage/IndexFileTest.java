package io.sextant.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.internal.storage.disk.Disk;
import io.sextant.storage.IndexException;
import io.sextant.storage.IndexException.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexFileTest {
  private static final String KIND = "TEST";
  private static final int MAPPED_LONGS = 20_000;

  private Path path;

  @BeforeEach
  void choosePath(@TempDir Path folder) {
    path = folder.resolve("file");
  }

  @Test
  void givesBackWhatWasSaved() throws IOException {
    String text = "naïve, and half a pair: \uD83D";
    write(saver -> {
      saver.writeBoolean(true);
      saver.writeInt(-7);
      saver.writeLong(Long.MIN_VALUE);
      saver.writeDouble(Math.PI);
      saver.writeStrings(List.of(text, ""));
      saver.writePart("later", 3, () -> saver.writeDoubles(new double[1000]));
      saver.writeBytes(new byte[] {1, -1});
      saver.writeInts(new int[] {3, -3});
      saver.writeFloats(new float[] {5, -5});
      saver.writeNumbers(Numbers.of(new int[] {1, 70_000}));
    });

    Loader loader = open().read(all -> all);
    assertThat(loader.readBoolean()).isTrue();
    assertThat(loader.readInt()).isEqualTo(-7);
    assertThat(loader.readLong()).isEqualTo(Long.MIN_VALUE);
    assertThat(loader.readDouble()).isEqualTo(Math.PI);
    assertThat(loader.readStrings()).containsExactly(text, "");
    Loader.Part part = loader.readPart();
    assertThat(loader.readBytes()).containsExactly(1, -1);
    assertThat(loader.readInts()).containsExactly(3, -3);
    assertThat(loader.readFloats()).containsExactly(5, -5);
    assertThat(loader.readNumbers().get(1)).isEqualTo(70_000);
    assertThat(part.tag() + part.version()).isEqualTo("later3");
    assertThat(part.body().readDoubles()).isEqualTo(new double[1000]);
    assertThatThrownBy(part.body()::readBoolean).hasMessageContaining("end early");
  }

  @Test
  void storesASharedColumnOnce() throws IOException {
    Column column = counting(1000);
    IndexFile.Stamp stamp = write(saver -> List.of(column, column).forEach(saver::writeColumn));

    Loader loader = open().read(all -> all);
    assertThat(loader.readColumn()).isSameAs(loader.readColumn());
    assertThat(stamp.length()).isLessThan(2 * column.bytes());
  }

  @Test
  void aMappedColumnIsLikeAnAllocatedOneAndOutlivesItsFile() throws IOException {
    Column column = counting(MAPPED_LONGS);
    write(saver -> List.of(Column.allocate(3), column).forEach(saver::writeColumn));
    Column mapped = open().read(all -> List.of(all.readColumn(), all.readColumn())).getLast();
    Files.delete(path);
    System.gc();

    assertThat(mapped.bytes()).isEqualTo(column.bytes());
    assertThat(mapped.hash(0, 8L * MAPPED_LONGS)).isEqualTo(column.hash(0, 8L * MAPPED_LONGS));
    assertThat(mapped.slice(0, 1)).hasSameClassAs(column.slice(0, 1));
    assertThat(mapped.slice(0, 1).address() % Column.CACHE_LINE).isZero();
  }

  @Test
  void checksOnlyTheBlocksThatAreRead() throws IOException {
    int damaged = 3 * Damage.BLOCK + 1000;
    Column column = Damage.savedCopy(counting(MAPPED_LONGS), path, damaged, damaged + 1);

    assertThat(column.getLong(8 * 19_999)).isEqualTo(19_999);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> column.getByte(damaged))
          .isInstanceOf(UncheckedIOException.class)
          .hasCauseInstanceOf(IndexException.class)
          .hasMessageContainingAll(path.toString(), "corrupt");
    }
    assertRefused(Problem.CORRUPT, open()::verify);
  }

  @Test
  void damageIsNotCopiedIntoANewFile() throws IOException {
    Column column = Damage.savedCopy(counting(MAPPED_LONGS), path, 50_000, 50_001);

    assertRefused(Problem.CORRUPT, () -> write(saver -> saver.writeColumn(column)));
  }

  @Test
  void verifyNoticesAChangeToAnyByte() throws IOException {
    IndexFile.Stamp stamp = write(saver -> saver.writeColumn(counting(5)));
    for (int at = 0; at < stamp.length(); at++) {
      Damage.flip(path, at, at % 8);
      assertThatThrownBy(() -> open().verify()).isInstanceOf(IndexException.class);
      Damage.flip(path, at, at % 8);
    }
    open().verify();
  }

  @Test
  void refusesEveryOtherLength() throws IOException {
    IndexFile.Stamp stamp = write(saver -> saver.writeColumn(counting(5)));
    Damage.replace(path, bytes -> Arrays.copyOf(bytes, bytes.length + 1));
    assertRefused(Problem.CORRUPT, this::open);
    for (long length = stamp.length() - 1; length >= 0; length--) {
      int kept = (int) length;
      Damage.replace(path, bytes -> Arrays.copyOf(bytes, kept));
      assertRefused(Problem.CORRUPT, this::open);
    }
  }

  @Test
  void tellsItsProblemsApart() throws IOException {
    IndexFile.Stamp first = write(saver -> saver.writeColumn(counting(8)));
    write(saver -> saver.writeColumn(Column.allocate(64)));
    assertRefused(Problem.CORRUPT, () -> IndexFile.open(path, KIND, first));
    assertRefused(Problem.CORRUPT, () -> IndexFile.open(path, "ELSE"));
    Damage.setVersion(path, 2);
    assertRefused(Problem.TOO_NEW, this::open);
    Damage.setVersion(path, 0);
    assertRefused(Problem.TOO_OLD, this::open);
    Files.writeString(path, "name,city\n");
    assertRefused(Problem.NOT_AN_INDEX, this::open);
  }

  @Test
  void aLengthInTheFileCausesNoLargeAllocation() throws IOException {
    write(saver -> List.of(Integer.MAX_VALUE, 0, 0, 1).forEach(saver::writeInt));

    assertRefused(Problem.CORRUPT, () -> open().read(Loader::readDoubles));
    assertRefused(Problem.CORRUPT, () -> open().read(Loader::readStrings));
    assertRefused(Problem.CORRUPT, () -> open().read(Loader::readColumn));
  }

  private static Column counting(int longs) {
    Column column = Column.allocate(8L * longs);
    for (int i = 0; i < longs; i++) {
      column.setLong(8L * i, i);
    }
    return column;
  }

  private IndexFile.Stamp write(Consumer<Saver> contents) throws IOException {
    return IndexFile.write(Disk.SYSTEM, path, KIND, contents);
  }

  private IndexFile open() throws IOException {
    return IndexFile.open(path, KIND);
  }

  private static void assertRefused(Problem problem, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            IndexException.class, e -> assertThat(e.problem()).isEqualTo(problem));
  }
}
