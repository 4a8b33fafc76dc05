package io.sextant.io.internal.format.hdf5;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import io.jhdf.ObjectHeader;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sextant.io.internal.stream.InputErrors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Undoes the filters of a dataset's chunks. jHDF's pipeline ignores a chunk's mask of filters. */
record ChunkFilters(List<FilterInfo> filters) {
  private static final int CHECKSUM = 3;
  private static final int LZF = 32000;

  /** These are gzip, shuffle, lz4 and bitshuffle, which are left to jHDF. */
  private static final Set<Integer> OTHERS = Set.of(1, 2, 32004, 32008);

  /** At best, three bytes of LZF stand for 264. */
  private static final long MOST_GROWTH = 88;

  static ChunkFilters of(ObjectHeader header) {
    return new ChunkFilters(
        header.hasMessageOfType(FilterPipelineMessage.class)
            ? header.getMessageOfType(FilterPipelineMessage.class).getFilters()
            : List.of());
  }

  /** Names the first filter that cannot be undone, if there is one. */
  Optional<String> unsupported() {
    return filters.stream()
        .filter(f -> f.getId() != CHECKSUM && f.getId() != LZF && !OTHERS.contains(f.getId()))
        .map(filter ->
            switch (filter.getId()) {
              case 4 -> "szip";
              case 5 -> "nbit";
              case 6 -> "scaleoffset";
              default -> filter.getId() + " " + InputErrors.quote(filter.getName());
            })
        .findFirst();
  }

  /** Unpacks a chunk, to which the filters in {@code skipped} were not applied. */
  byte[] decode(byte[] stored, BitSet skipped) {
    byte[] bytes = stored;
    for (int i = skipped.previousClearBit(filters.size() - 1);
        i >= 0;
        i = skipped.previousClearBit(i - 1)) {
      FilterInfo filter = filters.get(i);
      bytes =
          switch (filter.getId()) {
            // jHDF leaves the checksum among the data, and unshuffling then garbles every number.
            case CHECKSUM -> Arrays.copyOf(bytes, bytes.length - Integer.BYTES);
            case LZF -> lzf(bytes, filter.getData()[2]);
            default -> FilterManager.getPipeline(List.of(filter)).decode(bytes);
          };
    }
    return bytes;
  }

  /** jHDF's decoder uses {@code Unsafe}, at which the JVM prints a warning. */
  private static byte[] lzf(byte[] stored, int length) {
    if (length > MOST_GROWTH * stored.length) {
      throw new IllegalStateException("a chunk claims more than it can hold");
    }
    byte[] unpacked = new byte[length];
    try {
      new VanillaChunkDecoder().decodeChunk(stored, 0, unpacked, 0, length);
      return unpacked;
    } catch (LZFException e) {
      throw new IllegalStateException("a chunk does not unpack", e);
    }
  }
}
