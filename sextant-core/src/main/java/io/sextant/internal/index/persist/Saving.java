package io.sextant.internal.index.persist;

import io.sextant.internal.storage.Disk;
import io.sextant.metric.Codec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an index needs in order to lie in files.
 *
 * @param codec for a user's own objects
 * @param segmentMemory the most memory that building one segment may take
 */
public record Saving<T>(@Nullable Codec<T> codec, long segmentMemory, Disk disk) {
  public static <T> Saving<T> defaults() {
    return new Saving<>(null, Runtime.getRuntime().maxMemory() / 3, Disk.SYSTEM);
  }

  public Saving<T> withCodec(Codec<T> other) {
    return new Saving<>(Objects.requireNonNull(other, "codec"), segmentMemory, disk);
  }

  public Saving<T> withSegmentMemory(long bytes) {
    return new Saving<>(codec, bytes, disk);
  }
}
