package io.sextant.io.internal.format.hdf5;

import io.jhdf.Constants;
import io.jhdf.ObjectHeader;
import io.jhdf.Utils;
import io.jhdf.btree.BTreeV1;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.ChunkImpl;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the chunks of an HDF5 dataset.
 *
 * <p>jHDF reads the B-trees. The indexes that are arrays are read here, after appendix C of the
 * HDF5 file format specification. They number the chunks by the shape that the dataset may grow to,
 * with an unlimited axis first. jHDF numbers them by the present shape, and so returns other
 * chunks.
 */
final class ChunkIndex {
  /** The signature, version and client that start each block of an array. */
  private static final int PREFIX = 6;

  private static final int CHECKSUM = 4;
  private static final long ABSENT = Constants.UNDEFINED_ADDRESS;

  private final HdfBackingStorage file;
  private final int addressBytes;
  private final int[] chunk;
  private final int chunkBytes;
  private final long[] greatestShape;
  private final Function<int[], @Nullable Chunk> finder;

  ChunkIndex(ChunkedDatasetBase dataset, int chunkBytes) {
    file = dataset.getHdfFile().getHdfBackingStorage();
    addressBytes = file.getSizeOfOffsets();
    chunk = dataset.getChunkDimensions();
    this.chunkBytes = chunkBytes;
    greatestShape = dataset.getMaxSize();
    ObjectHeader header = dataset.getHeader();
    if (header.hasMessageOfType(ChunkedDataLayoutMessage.class)) {
      long tree = header.getMessageOfType(ChunkedDataLayoutMessage.class).getBTreeAddress();
      finder =
          tree == ABSENT
              ? _ -> null
              : among(BTreeV1.createDataBTree(file, tree, chunk.length).getChunks());
      return;
    }
    ChunkedDataLayoutMessageV4 layout = header.getMessageOfType(ChunkedDataLayoutMessageV4.class);
    DatasetInfo info = new DatasetInfo(chunkBytes, dataset.getDimensionsAsLong(), chunk);
    long address = layout.getAddress();
    finder =
        address == ABSENT
            ? _ -> null
            : switch (layout.getIndexingType()) {
              case ChunkedDataLayoutMessageV4.SINGLE_CHUNK_INDEX ->
                  among(new SingleChunkIndex(layout, info).getAllChunks());
              case ChunkedDataLayoutMessageV4.IMPLICIT_INDEX ->
                  corner ->
                      new ChunkImpl(address + number(corner) * chunkBytes, chunkBytes, new long[0]);
              case ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX -> fixedArray(address);
              case ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX -> extensibleArray(address);
              case ChunkedDataLayoutMessageV4.B_TREE_V2_INDEX ->
                  among(new BTreeIndex(file, address, info).getAllChunks());
              default -> throw new IllegalStateException("its chunks have an unknown index");
            };
  }

  /** Returns the chunk that starts at {@code corner}, or null if that was never written. */
  @Nullable Chunk find(int[] corner) {
    return finder.apply(corner);
  }

  private static Function<int[], @Nullable Chunk> among(Collection<Chunk> chunks) {
    Map<long[], Chunk> byCorner = new TreeMap<>(Arrays::compare);
    chunks.forEach(chunk -> byCorner.put(chunk.getChunkOffset(), chunk));
    return corner -> byCorner.get(IntStream.of(corner).asLongStream().toArray());
  }

  /** Returns a chunk's position in an array, which allows at most one unlimited axis. */
  private long number(int[] corner) {
    long number = 0;
    long stride = 1;
    long slowest = 0;
    for (int axis = corner.length - 1; axis >= 0; axis--) {
      if (greatestShape[axis] < 0) {
        slowest = corner[axis] / chunk[axis];
      } else {
        number += corner[axis] / chunk[axis] * stride;
        stride *= Math.ceilDiv(greatestShape[axis], chunk[axis]);
      }
    }
    return number + slowest * stride;
  }

  private Function<int[], @Nullable Chunk> fixedArray(long address) {
    int lengthBytes = file.getSizeOfLengths();
    ByteBuffer header = header(address, "FAHD", 2 + lengthBytes + addressBytes);
    int entryBytes = header.get();
    long pageSize = 1L << header.get();
    long size = Utils.readBytesAsUnsignedLong(header, lengthBytes);
    long block = Utils.readBytesAsUnsignedLong(header, addressBytes);
    long body = block + PREFIX + addressBytes;
    long firstPage = body + Math.ceilDiv(size, pageSize * Byte.SIZE) + CHECKSUM;
    return corner -> {
      long number = number(corner);
      if (block == ABSENT || number >= size) {
        return null;
      } else if (size <= pageSize) {
        return entry(body + number * entryBytes, entryBytes);
      }
      long page = number / pageSize;
      return isSet(body, page)
          ? entry(firstPage + number * entryBytes + page * CHECKSUM, entryBytes)
          : null;
    };
  }

  /**
   * The first entries lie in the index block. The others lie in data blocks, in groups that double
   * in size. The index block lists the first groups' blocks, and a secondary block each later
   * one's.
   */
  private Function<int[], @Nullable Chunk> extensibleArray(long address) {
    int statistics = 6 * file.getSizeOfLengths();
    ByteBuffer header = header(address, "EAHD", 6 + statistics + addressBytes);
    int entryBytes = header.get();
    int blockPrefix = PREFIX + addressBytes + Math.ceilDiv(header.get(), Byte.SIZE);
    int direct = header.get();
    long leastBlockSize = header.get();
    int leastBlocks = header.get();
    long pageSize = 1L << header.get();
    long index =
        Utils.readBytesAsUnsignedLong(
            header.position(header.position() + statistics), addressBytes);
    long body = index + PREFIX + addressBytes;
    long pointers = body + (long) direct * entryBytes;
    int listedGroups = 2 * Integer.numberOfTrailingZeros(leastBlocks);
    return corner -> {
      long rest = number(corner) - direct;
      if (index == ABSENT) {
        return null;
      } else if (rest < 0) {
        return entry(pointers + rest * entryBytes, entryBytes);
      }
      int group = 0;
      long blocksBefore = 0;
      for (; rest >= leastBlockSize << group; group++) {
        rest -= leastBlockSize << group;
        blocksBefore += 1L << (group / 2);
      }
      long blockSize = leastBlockSize << ((group + 1) / 2);
      long pages = blockSize > pageSize ? blockSize / pageSize : 0;
      long list = pointers + blocksBefore * addressBytes;
      if (group >= listedGroups) {
        long secondary =
            addressAt(pointers + (2L * (leastBlocks - 1) + group - listedGroups) * addressBytes);
        if (secondary == ABSENT
            || (pages > 0 && !isSet(secondary + blockPrefix, rest / pageSize))) {
          return null;
        }
        list = secondary + blockPrefix + (Math.ceilDiv(pages, Byte.SIZE) << (group / 2));
      }
      long block = addressAt(list + rest / blockSize * addressBytes);
      long inBlock = rest % blockSize;
      long checksums = pages > 0 ? 1 + inBlock / pageSize : 0;
      return block == ABSENT
          ? null
          : entry(block + blockPrefix + inBlock * entryBytes + checksums * CHECKSUM, entryBytes);
    };
  }

  /** Returns the fields of a header whose signature and checksum are right. */
  private ByteBuffer header(long address, String signature, int fieldBytes) {
    ByteBuffer header = file.readBufferFromAddress(address, PREFIX + fieldBytes + CHECKSUM);
    if (!StandardCharsets.ISO_8859_1
        .decode(header.slice(0, signature.length()))
        .toString()
        .equals(signature)) {
      throw new IllegalStateException("the index of its chunks is missing");
    }
    ChecksumUtils.validateChecksum(header);
    return header.position(PREFIX);
  }

  /** An entry is an address and, if there are filters, a size and a mask of those left out. */
  private @Nullable Chunk entry(long at, int entryBytes) {
    ByteBuffer entry = file.readBufferFromAddress(at, entryBytes);
    long address = Utils.readBytesAsUnsignedLong(entry, addressBytes);
    int size =
        entry.hasRemaining()
            ? Utils.readBytesAsUnsignedInt(entry, entry.remaining() - Integer.BYTES)
            : chunkBytes;
    return address == ABSENT
        ? null
        : new ChunkImpl(address, size, new long[0], BitSet.valueOf(entry));
  }

  private long addressAt(long at) {
    return Utils.readBytesAsUnsignedLong(
        file.readBufferFromAddress(at, addressBytes), addressBytes);
  }

  /** Says whether a bitmap marks a page as written. The highest bit of a byte comes first. */
  private boolean isSet(long bitmap, long page) {
    byte marks = file.readBufferFromAddress(bitmap + page / Byte.SIZE, 1).get();
    return (marks & (0x80 >> (page % Byte.SIZE))) != 0;
  }
}
