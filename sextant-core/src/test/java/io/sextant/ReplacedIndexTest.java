package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.embed.Lipschitz;
import io.sextant.metric.Bits;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metrics;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes wrong in {@link IndexBuilder#replace}, the old index or the new one is whole. */
class ReplacedIndexTest {
  private static final List<String> WORDS = List.of("cat", "cot", "dog", "dig", "cut");
  private static final List<Bits> HASHES = LongStream.range(0, 100).mapToObj(Bits::of).toList();

  @TempDir Path temporary;

  private static IndexBuilder<String> words() {
    return Index.builder(Metrics.levenshtein());
  }

  private static IndexBuilder<Bits> hashes() {
    return Index.builder(Metrics.bitHamming()).segmentMemory(10_000);
  }

  /** Checks that a folder holds one of the two, and returns whether that is the new one. */
  private static boolean isReplaced(Path folder) throws IOException {
    Index.verify(folder);
    try {
      assertThat(words().open(folder).within("", 3)).extracting(Hit::item).isEqualTo(WORDS);
      return false;
    } catch (IndexException refusal) {
      assertThat(refusal.problem()).isEqualTo(IndexException.Problem.OTHER_METRIC);
      assertThat(hashes().open(folder).count(Bits.of(0L), 64)).isEqualTo(HASHES.size());
      return true;
    }
  }

  @Test
  void closingAfterAFailedAddKeepsTheOldIndex() throws IOException {
    words().build(WORDS).save(temporary);
    try (Index<String> old = words().openForWriting(temporary);
        Index<Bits> next = hashes().replace(old)) {
      next.add(Bits.of(1L));
      assertThatThrownBy(() -> next.add(Bits.ofHex("ff")))
          .isInstanceOf(InvalidObjectException.class);
      assertThatThrownBy(() -> old.add("more")).isInstanceOf(IllegalStateException.class);
    }
    assertThat(isReplaced(temporary)).isFalse();
  }

  @Test
  void anIndexWithAnEmbeddingCanBeReplaced() throws IOException {
    Index.builder(Lipschitz.fit(WORDS, Metrics.levenshtein(), 2)).build(WORDS).save(temporary);
    try (Index<String> old = words().openForWriting(temporary);
        Index<Bits> next = hashes().replace(old)) {
      next.addAll(HASHES);
      next.commit();
    }
    assertThat(isReplaced(temporary)).isTrue();
    assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith("embedding"));
  }

  @Test
  void aReplacementTakesItsBuildersEmbedding() throws IOException {
    hashes().build(HASHES).save(temporary);
    try (Index<Bits> old = hashes().openForWriting(temporary);
        Index<String> next =
            Index.builder(Lipschitz.fit(WORDS, Metrics.levenshtein(), 2)).replace(old)) {
      next.addAll(WORDS);
      next.commit();
    }
    assertThat(isReplaced(temporary)).isFalse();
    assertThat(words().open(temporary).info().plan()).isEqualTo(Plan.EMBEDDING);
  }

  @Test
  void aFaultAtAnyStepLeavesOneOfTheTwo() throws IOException {
    int faults = 0;
    for (int step = 0, failed = 1; failed > 0; step++) {
      for (boolean recovers : new boolean[] {false, true}) {
        FailingDisk disk = new FailingDisk(step, recovers);
        Path folder = temporary.resolve(step + "-" + recovers);
        Index<String> old = savedOn(disk, folder);
        if (old != null) {
          boolean committed = replace(old, folder);
          Path survivor = temporary.resolve("power" + folder.getFileName());
          disk.writeWhatSurvives(survivor, new Random(31L * step));
          assertThat(isReplaced(survivor) || !committed).isTrue();
          faults += committed ? 0 : 1;
        }
        failed = disk.hasFailed() ? 1 : 0;
      }
    }
    assertThat(faults).isGreaterThan(20);
  }

  /** Returns the writer of a committed index, or null if the disk failed before that. */
  private static Index<String> savedOn(FailingDisk disk, Path folder) {
    Index<String> index = null;
    try {
      index = words().disk(disk).create(folder);
      index.addAll(WORDS);
      index.commit();
      return index;
    } catch (IOException _) {
      if (index != null) {
        index.rollback();
        index.close();
      }
      return null;
    }
  }

  /** Returns whether the commit returned. After a fault, a rollback must agree with the disk. */
  private static boolean replace(Index<String> old, Path folder) throws IOException {
    try (old;
        Index<Bits> next = hashes().replace(old)) {
      try {
        next.addAll(HASHES);
        next.commit();
        assertThat(isReplaced(folder)).isTrue();
        return true;
      } catch (IOException | UncheckedIOException _) {
        next.rollback();
        assertThat(next.size()).isEqualTo(isReplaced(folder) ? HASHES.size() : 0);
        return false;
      }
    }
  }
}
