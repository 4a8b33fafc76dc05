package io.sextant.internal.index.persist;

import io.sextant.internal.storage.disk.Disk;
import io.sextant.metric.Codec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings for writing and reading the files of an index.
 *
 * @param codec for a user's own objects
 * @param segmentMemory the most memory that building one segment may take
 */
public record StorageConfig<T>(@Nullable Codec<T> codec, long segmentMemory, Disk disk) {
  public static <T> StorageConfig<T> defaults() {
    return new StorageConfig<>(null, Runtime.getRuntime().maxMemory() / 3, Disk.SYSTEM);
  }

  public StorageConfig<T> withCodec(Codec<T> other) {
    return new StorageConfig<>(Objects.requireNonNull(other, "codec"), segmentMemory, disk);
  }

  public StorageConfig<T> withSegmentMemory(long bytes) {
    return new StorageConfig<>(codec, bytes, disk);
  }
}
