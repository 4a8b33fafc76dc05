package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.duel.TestScale;
import io.sextant.internal.storage.disk.Disk;
import io.sextant.storage.IndexException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever stops a writer, the index is the one before its commit or the one after. */
class CrashTest {
  private static final int KILLS = Integer.getInteger("sextant.kills", TestScale.of(2, 20));
  private static final int ROUNDS = 4;

  /** The disk fails at every step in a full run, and otherwise at one in so many. */
  private static final int STRIDE = TestScale.of(9, 1);

  @TempDir Path temporary;

  private static IndexBuilder<String> on(Disk disk) {
    return Rounds.builder().disk(disk);
  }

  @Test
  void aDiskThatStopsAtAnyStepLeavesTheOldIndexOrTheNew() throws IOException {
    int step = 0;
    for (boolean failed = true; failed; step += STRIDE) {
      FailingDisk disk = new FailingDisk(step, false);
      Path folder = temporary.resolve("index" + step);
      int committed = 0;
      try (Index<String> index = on(disk).create(folder)) {
        for (; committed < ROUNDS; committed++) {
          Rounds.advance(index);
          index.commit();
        }
      } catch (IOException | UncheckedIOException failure) {
        assertThat(failure).hasMessageContaining("No space");
      }
      failed = disk.hasFailed();
      checkAndGoOn(folder, committed);
      for (int image = 0; image < 2; image++) {
        Path survivor = temporary.resolve("power" + step + "-" + image);
        disk.writeWhatSurvives(
            survivor, new Random(new SplittableRandom(2L * step + image).nextLong()));
        checkAndGoOn(survivor, committed);
      }
    }
    assertThat(step).isGreaterThan(50);
  }

  /** The next writer must be able to go on, and must leave only the files of its commit. */
  private void checkAndGoOn(Path folder, int committed) throws IOException {
    int found = Rounds.check(folder);
    assertThat(found).isBetween(committed, committed + 1);
    IndexInfo info;
    try (Index<String> index = Rounds.write(on(new FailingDisk(Integer.MAX_VALUE, true)), folder)) {
      Rounds.advance(index);
      index.commit();
      info = index.info();
    }
    assertThat(Index.notes(folder)).containsEntry("rounds", Integer.toString(found + 1));
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.mapToLong(file -> file.toFile().length()).sum())
          .isEqualTo(info.bytes() + Files.size(folder.resolve("commit.sxt")));
    }
  }

  @Test
  void aWriterGoesOnAfterOneFailedStep() throws IOException {
    for (int step = 0, failures = 1; failures > 0; step += STRIDE) {
      FailingDisk disk = new FailingDisk(step, true);
      Path folder = temporary.resolve("index" + step);
      Index<String> index;
      try {
        index = on(disk).create(folder);
      } catch (IOException _) {
        index = on(disk).create(folder);
      }
      while (Rounds.done(index) < ROUNDS) {
        try {
          Rounds.advance(index);
          index.commit();
        } catch (UncheckedIOException _) {
          index.rollback();
        } catch (IOException _) {
          index.commit();
        }
      }
      failures = disk.hasFailed() ? 1 : 0;
      assertThat(Rounds.check(folder)).isEqualTo(ROUNDS);
      index.close();
    }
  }

  @Test
  void aKilledWriterLosesNoCommit() throws IOException, InterruptedException {
    Path folder = temporary.resolve("index");
    Path errors = temporary.resolve("errors.txt");
    Random random = new Random(0);
    for (int kill = 0; kill < KILLS; kill++) {
      Process child =
          ChildJvm.of(Rounds.class, folder.toString()).redirectError(errors.toFile()).start();
      try (BufferedReader reports = child.inputReader()) {
        String first = reports.readLine();
        assertThat(first).as("child %d: %s", kill, Files.readString(errors)).isNotNull();
        int committed = Integer.parseInt(first);
        assertThatThrownBy(() -> Rounds.builder().openForWriting(folder).close())
            .isInstanceOf(IndexException.class)
            .hasMessageContaining("another process");
        LockSupport.parkNanos(random.nextLong(30_000_000));
        // The handle kills without closing the pipe, whose last lines are still wanted.
        child.toHandle().destroyForcibly();
        assertThat(child.waitFor()).isNotZero();
        committed = reports.lines().mapToInt(Integer::parseInt).max().orElse(committed);
        assertThat(Rounds.check(folder)).isBetween(committed, committed + 1);
      } finally {
        child.destroyForcibly();
      }
    }
    checkAndGoOn(folder, Rounds.check(folder));
  }

  @Test
  void readersOpenWhileAWriterMerges() throws IOException {
    Path folder = temporary.resolve("index");
    int rounds = TestScale.of(15, 60);
    AtomicBoolean writing = new AtomicBoolean(true);
    try (Index<String> index = on(new FailingDisk(Integer.MAX_VALUE, true)).create(folder)) {
      Concurrently.run(
          3,
          thread -> {
            try {
              for (int last = 0; writing.get() && last < rounds; ) {
                if (thread == 0) {
                  Rounds.advance(index);
                  index.commit();
                }
                int now = thread == 0 ? Rounds.done(index) : Rounds.check(folder);
                assertThat(now).isGreaterThanOrEqualTo(last);
                last = now;
              }
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            } finally {
              writing.set(false);
            }
          });
    }
    assertThat(Rounds.check(folder)).isEqualTo(rounds);
  }
}
