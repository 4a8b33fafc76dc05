package io.sextant.io.internal.format.hdf5;

import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.CompactDataset;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.sextant.io.InputException;
import io.sextant.io.internal.format.vector.Element;
import io.sextant.io.internal.format.vector.StreamedVectors;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of an HDF5 dataset of numbers, as their bytes. It holds only a slice at a time. */
final class Hdf5Array implements StreamedVectors.StoredRows {
  private static final int SLICE_BYTES = 1 << 20;

  private final String file;
  private final FileChannel channel;
  private final String name;
  private final Dataset dataset;
  private final DataType type;
  private final Element<?> element;
  private final long rows;
  private final int dimensions;
  private final int rowBytes;

  /** The rows from {@link #sliceStart} to {@link #sliceEnd}. */
  private byte[] slice = {};

  private long sliceStart;
  private long sliceEnd;
  private @Nullable ChunkIndex index;

  Hdf5Array(String file, FileChannel channel, String name, Dataset dataset) throws IOException {
    this.file = file;
    this.channel = channel;
    this.name = name;
    this.dataset = dataset;
    type = dataset.getDataType();
    String code =
        switch (type) {
          // Other layouts of these sizes exist, such as bfloat16 and integers of 12 bits.
          case FloatingPoint real when isIeee(real) -> "f";
          case FixedPoint integer when integer.getBitPrecision() == Byte.SIZE * type.getSize() ->
              integer.isSigned() ? "i" : "u";
          // h5py stores a boolean as a choice of FALSE or TRUE.
          case EnumDataType choice when choice.getEnumMapping().keySet().equals(Set.of(0, 1)) ->
              "b";
          default -> "";
        };
    Element<?> known = Element.of(code + type.getSize());
    long[] shape = dataset.getDimensionsAsLong();
    if (known == null || shape.length == 0 || shape[0] < 0) {
      throw refusal("is not an array of numbers of a standard type; choose another with `column`");
    }
    element = known;
    rows = shape[0];
    dimensions = StreamedVectors.dimensions(file, shape);
    rowBytes = dimensions * element.bytes();
    if (rows > 0 && !(dataset instanceof ChunkedDatasetBase) && dataset.isEmpty()) {
      throw refusal("was never written, or lies in another file; save it again");
    }
  }

  private static boolean isIeee(FloatingPoint type) {
    return type.getBitPrecision() == Byte.SIZE * type.getSize()
        && Map.of(2, 5, 4, 8, 8, 11).getOrDefault(type.getSize(), 0) == type.getExponentSize();
  }

  private InputException refusal(String problem) {
    return new InputException(file, "the dataset " + InputErrors.quote(name) + " " + problem);
  }

  boolean isFlat() {
    return dataset.getDimensionsAsLong().length == 1;
  }

  boolean isBoolean() {
    return type instanceof EnumDataType;
  }

  boolean isFractional() {
    return type instanceof FloatingPoint;
  }

  /** Returns the rows as their bytes, whatever numbers those make. */
  StreamedVectors<?> bytes() {
    Element<?> unsigned = Objects.requireNonNull(Element.of("u1"));
    return new StreamedVectors<>(file, unsigned, ByteOrder.LITTLE_ENDIAN, rowBytes, 0, this);
  }

  StreamedVectors<?> vectors() {
    ByteOrder order =
        type instanceof OrderedDataType ordered ? ordered.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
    return new StreamedVectors<>(file, element, order, dimensions, 0, this);
  }

  @Override
  public int read(long first, int count, byte[] out) throws IOException {
    int wanted = Math.clamp(rows - first, 0, count);
    for (long row = first; row < first + wanted; ) {
      if (row >= sliceEnd) {
        load(row);
      }
      int taken = (int) (Math.min(first + wanted, sliceEnd) - row);
      int from = (int) (row - sliceStart) * rowBytes;
      System.arraycopy(slice, from, out, (int) (row - first) * rowBytes, taken * rowBytes);
      row += taken;
    }
    return wanted;
  }

  private void load(long first) throws IOException {
    sliceStart = first;
    try {
      switch (dataset) {
        case ChunkedDatasetBase chunked -> loadChunks(chunked);
        case ContiguousDataset plain -> loadBytes(plain);
        case CompactDataset small -> small.getDataBuffer().slice().get(sliceOf(rows));
        default -> throw refusal("has a layout that Sextant cannot read; save it again");
      }
    } catch (RuntimeException e) {
      throw InputErrors.damaged(InputErrors.place(file, first), "HDF5", e);
    }
  }

  /** Makes room for up to {@code count} rows. */
  private byte[] sliceOf(long count) {
    sliceEnd = Math.min(rows, sliceStart + count);
    int bytes = Math.toIntExact((sliceEnd - sliceStart) * rowBytes);
    if (slice.length != bytes) {
      slice = new byte[bytes];
    }
    return slice;
  }

  /** jHDF would map the whole dataset, which fails past 2 GB, or read it a row to a call. */
  private void loadBytes(ContiguousDataset plain) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(sliceOf(Math.ceilDiv(SLICE_BYTES / 8, rowBytes)));
    long start =
        dataset.getHdfFile().getUserBlockSize() + plain.getDataAddress() + sliceStart * rowBytes;
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, start + bytes.position()) < 0) {
        throw StreamedVectors.cutShort(file, sliceStart + bytes.position() / rowBytes);
      }
    }
  }

  /**
   * Unpacks the chunks of some whole rows on all cores. jHDF's own slices use one, and give zeros
   * for a chunk that is missing.
   */
  private void loadChunks(ChunkedDatasetBase chunked) throws InputException {
    int[] shape = chunked.getDimensions();
    int[] chunk = chunked.getChunkDimensions();
    long bandBytes = (long) chunk[0] * rowBytes;
    if (bandBytes > Limits.CHUNK_BAND_BYTES) {
      throw refusal(
          ("has chunks so tall that a row of them passes " + Limits.CHUNK_BAND_BYTES + " bytes;")
              + " save it with fewer rows to a chunk");
    }
    long bands =
        Math.min(Math.ceilDiv(SLICE_BYTES, bandBytes), Math.ceilDiv(rows - sliceStart, chunk[0]));
    int[] grid = new int[shape.length];
    int count = 1;
    for (int axis = 0; axis < grid.length; axis++) {
      grid[axis] = axis == 0 ? (int) bands : Math.ceilDiv(shape[axis], chunk[axis]);
      count *= grid[axis];
    }
    List<int[]> corners =
        IntStream.range(0, count).mapToObj(number -> corner(number, grid, chunk)).toList();
    int chunkBytes = IntStream.of(chunk).reduce(element.bytes(), Math::multiplyExact);
    // The chunks come before the room for them, so that a false claim of size costs no memory.
    List<byte[]> unpacked = unpack(chunked, corners, chunkBytes);
    if (unpacked.stream().anyMatch(bytes -> bytes.length != chunkBytes)) {
      throw new IllegalStateException("a chunk has the wrong size");
    }
    sliceOf((long) grid[0] * chunk[0]);
    for (int i = 0; i < count; i++) {
      new Placing(unpacked.get(i), corners.get(i), chunk, shape).copy(0, 0, 0);
    }
  }

  private List<byte[]> unpack(ChunkedDatasetBase chunked, List<int[]> corners, int chunkBytes)
      throws InputException {
    ChunkFilters filters = ChunkFilters.of(chunked.getHeader());
    Optional<String> unsupported = filters.unsupported();
    if (unsupported.isPresent()) {
      throw refusal("uses the filter " + unsupported.get() + "; save it with gzip, lzf or none");
    }
    index = index == null ? new ChunkIndex(chunked, chunkBytes) : index;
    List<Chunk> chunks = new ArrayList<>();
    for (int[] corner : corners) {
      Chunk found = index.find(corner);
      if (found == null) {
        throw refusal(
            ("has a chunk that was never written, at " + Arrays.toString(corner))
                + "; save it again");
      }
      chunks.add(found);
    }
    return chunks.parallelStream()
        .map(found -> {
          ByteBuffer stored =
              dataset.getHdfFile().getHdfBackingStorage().map(found.getAddress(), found.getSize());
          byte[] bytes = new byte[stored.remaining()];
          stored.get(bytes);
          return filters.decode(bytes, found.getFilterMask());
        })
        .toList();
  }

  /** Returns where a chunk of the slice starts on each axis of the dataset. */
  private int[] corner(int number, int[] grid, int[] chunk) {
    int[] corner = new int[grid.length];
    int rest = number;
    for (int axis = grid.length - 1; axis >= 0; axis--) {
      corner[axis] = rest % grid[axis] * chunk[axis];
      rest /= grid[axis];
    }
    corner[0] += (int) sliceStart;
    return corner;
  }

  /** Puts a chunk in the slice, less what hangs over the dataset's edges. */
  private final class Placing {
    private final byte[] bytes;
    private final int[] corner;
    private final int[] chunk;
    private final int[] shape;

    Placing(byte[] bytes, int[] corner, int[] chunk, int[] shape) {
      this.bytes = bytes;
      this.corner = corner;
      this.chunk = chunk;
      this.shape = shape;
    }

    /** The places, in the chunk and in the slice, count steps along the axis before this one. */
    void copy(int axis, int inChunk, int inSlice) {
      int length = Math.min(chunk[axis], shape[axis] - corner[axis]);
      int from = inChunk * chunk[axis];
      int to = axis == 0 ? corner[0] - (int) sliceStart : inSlice * shape[axis] + corner[axis];
      if (axis == shape.length - 1) {
        int size = element.bytes();
        System.arraycopy(bytes, from * size, slice, to * size, length * size);
      } else {
        for (int step = 0; step < length; step++) {
          copy(axis + 1, from + step, to + step);
        }
      }
    }
  }
}
