package io.sextant.duel;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.metric.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** How an index came to hold its items. No answer may depend on that. */
enum History {
  BUILT,
  GROWN,
  REOPENED,
  REOPENED_AND_GROWN;

  /** Returns {@link #BUILT} half of the time. */
  static History pick(Random random) {
    return random.nextBoolean() ? BUILT : values()[random.nextInt(1, values().length)];
  }

  /** Runs {@code check} on an index of {@code items} that has this history. */
  <T> void inspect(IndexBuilder<T> builder, List<T> items, Consumer<Index<T>> check) {
    int size = items.size();
    // The first add is merged with the start, and the second is small enough to stay apart.
    int start = this == GROWN || this == REOPENED_AND_GROWN ? size * 2 / 3 : size;
    int last = Math.max(start, size - size / 12);
    Consumer<Index<T>> growAndCheck =
        index -> {
          index.addAll(items.subList(start, last));
          index.addAll(items.subList(last, size));
          check.accept(index);
        };
    try (Index<T> built = builder.codec(keepingObjects()).build(items.subList(0, start))) {
      if (this == BUILT || this == GROWN) {
        growAndCheck.accept(built);
      } else {
        reopen(built, builder, growAndCheck);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> void reopen(Index<T> built, IndexBuilder<T> builder, Consumer<Index<T>> check)
      throws IOException {
    Path folder = Files.createTempDirectory("sextant-duel");
    try {
      built.save(folder);
      try (Index<T> opened = builder.openForWriting(folder)) {
        check.accept(opened);
      }
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  /** Returns a codec for any type, which writes only an object's place in a list of its own. */
  private static <T> Codec<T> keepingObjects() {
    List<T> kept = new ArrayList<>();
    return new Codec<>(
        "kept",
        object -> {
          synchronized (kept) {
            kept.add(object);
            return ByteBuffer.allocate(Integer.BYTES).putInt(kept.size() - 1).array();
          }
        },
        bytes -> {
          synchronized (kept) {
            return kept.get(ByteBuffer.wrap(bytes).getInt());
          }
        });
  }
}
