package io.sextant;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sextant.internal.storage.Damage;
import io.sextant.internal.storage.Forgery;
import io.sextant.run.Execution;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An index that was changed under sound checksums opens or is refused, and no search of it hangs or
 * takes much memory.
 */
class IndexFuzzTest {
  private static final Path FIXTURES = Path.of("src/test/resources/io/sextant/index.v1");
  private static final List<Target<?>> TARGETS = new ArrayList<>();

  /** One file in a copy of a fixture. */
  private record Target<T>(Specimen<T> specimen, T query, Path file, Forgery forgery) {}

  @BeforeAll
  static void copyFixtures(@TempDir Path copies) throws IOException {
    for (Specimen<?> specimen : Specimens.all()) {
      addTargets(specimen, copies.resolve(specimen.name()));
    }
  }

  private static <T> void addTargets(Specimen<T> specimen, Path folder) throws IOException {
    Specimen.copyFiles(FIXTURES.resolve(specimen.name()), folder);
    for (Path file : Specimen.filesIn(folder)) {
      TARGETS.add(new Target<>(specimen, specimen.items().get(1), file, new Forgery(file)));
    }
  }

  static Stream<byte[]> seeds() {
    return IntStream.range(0, TARGETS.size())
        .mapToObj(target -> new byte[] {(byte) target, 2, 0, (byte) target, 0, 0, 0, 1});
  }

  /** The input's first byte picks the file, and the rest says how to change it. */
  @MethodSource("seeds")
  @Timeout(60)
  @FuzzTest
  void forged(byte[] input) throws IOException {
    if (input.length > 0) {
      Target<?> target = TARGETS.get(Byte.toUnsignedInt(input[0]) % TARGETS.size());
      Damage.replace(target.file, _ -> target.forgery.with(ByteBuffer.wrap(input).position(1)));
      try {
        use(target);
      } catch (IndexException refusal) {
        // As documented.
      } catch (UncheckedIOException refusal) {
        if (!(refusal.getCause() instanceof IndexException)) {
          throw refusal;
        }
      } finally {
        Damage.replace(target.file, _ -> target.forgery.sound());
      }
    }
  }

  private static <T> void use(Target<T> target) throws IOException {
    Path folder = target.file.getParent();
    var _ = Index.metric(folder);
    Execution oneThread = Execution.defaults().withThreads(1);
    try (Index<T> index = target.specimen.builder().using(oneThread).open(folder)) {
      search(index, target.query);
    }
  }

  private static <T> void search(Index<T> index, T query) {
    try {
      var _ = index.nearest(query, 3);
      var _ = index.within(query, 1);
      var _ = index.entry(1);
      var _ = index.idOf("key 1");
    } catch (IndexOutOfBoundsException
        | NegativeArraySizeException
        | IllegalArgumentException
        | ClassCastException
        | IllegalStateException forgedRows) {
      // Opening reads no rows, so forged ones meet only Java's own checks: see index-format.md.
    }
  }
}
