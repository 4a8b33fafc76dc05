package io.sextant;

import io.sextant.internal.storage.disk.Disk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes real files, fails at a chosen step, and knows what a loss of power would leave. */
final class FailingDisk implements Disk {
  private static final class Contents {
    final ByteArrayOutputStream written = new ByteArrayOutputStream();
    int synced;
  }

  private final int failingStep;
  private final boolean recovers;
  private final Map<Path, Contents> visible = new HashMap<>();
  private final Map<Path, Contents> durable = new HashMap<>();
  private final List<Consumer<Map<Path, Contents>>> unsyncedNames = new ArrayList<>();
  private int steps;

  /** Fails at that step alone if it {@code recovers}, and otherwise at every later one too. */
  FailingDisk(int failingStep, boolean recovers) {
    this.failingStep = failingStep;
    this.recovers = recovers;
  }

  boolean hasFailed() {
    return steps > failingStep;
  }

  private void step() throws IOException {
    if (steps++ == failingStep || (hasFailed() && !recovers)) {
      throw new IOException("No space left on device");
    }
  }

  private void changeNames(Consumer<Map<Path, Contents>> change) {
    change.accept(visible);
    unsyncedNames.add(change);
  }

  @Override
  public Output create(Path file) throws IOException {
    step();
    Output real = SYSTEM.create(file);
    Contents contents = new Contents();
    changeNames(names -> names.put(file, contents));
    return new Output() {
      @Override
      public void write(byte[] bytes, int count) throws IOException {
        for (byte[] half :
            List.of(Arrays.copyOf(bytes, count / 2), Arrays.copyOfRange(bytes, count / 2, count))) {
          step();
          real.write(half, half.length);
          contents.written.writeBytes(half);
        }
      }

      @Override
      public void sync() throws IOException {
        step();
        contents.synced = contents.written.size();
      }

      @Override
      public void close() throws IOException {
        real.close();
      }
    };
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    step();
    SYSTEM.rename(from, to);
    Contents contents = visible.get(from);
    changeNames(names -> {
      names.remove(from);
      names.put(to, contents);
    });
    step();
  }

  @Override
  public void delete(Path file) throws IOException {
    step();
    SYSTEM.delete(file);
    changeNames(names -> names.remove(file));
  }

  @Override
  public void syncFolder(Path folder) throws IOException {
    step();
    unsyncedNames.forEach(change -> change.accept(durable));
    unsyncedNames.clear();
  }

  /** Fills a new folder with all that was synced, and a random part of the rest. */
  void writeWhatSurvives(Path folder, Random random) throws IOException {
    Map<Path, Contents> names = new TreeMap<>(durable);
    unsyncedNames.stream()
        .filter(_ -> random.nextBoolean())
        .forEach(change -> change.accept(names));
    Files.createDirectory(folder);
    for (Map.Entry<Path, Contents> file : names.entrySet()) {
      Contents contents = file.getValue();
      int length = random.nextInt(contents.synced, contents.written.size() + 1);
      Files.write(
          folder.resolve(file.getKey().getFileName()),
          Arrays.copyOf(contents.written.toByteArray(), length));
    }
  }
}
