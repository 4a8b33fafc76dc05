package io.sextant.io.internal.format.hdf5;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.filter.FletcherChecksumFilter;
import io.jhdf.filter.LzfFilter;
import java.util.Arrays;

/** Mends two of the filters that jHDF unpacks chunks with. */
final class Hdf5Filters {
  static {
    FilterManager.addFilter(new Checksum());
    FilterManager.addFilter(new Lzf());
  }

  private Hdf5Filters() {}

  /** Loading this class does the work, once. */
  static void install() {}

  /** jHDF's leaves the checksum among the data, and unshuffling then garbles every number. */
  private static final class Checksum extends FletcherChecksumFilter {
    @Override
    public byte[] decode(byte[] stored, int[] settings) {
      return Arrays.copyOf(stored, stored.length - Integer.BYTES);
    }
  }

  /** jHDF's loads a class that uses {@code Unsafe}, at which the JVM prints a warning. */
  private static final class Lzf extends LzfFilter {
    /** At best, three bytes stand for 264. */
    private static final long MOST_GROWTH = 88;

    @Override
    public byte[] decode(byte[] stored, int[] settings) {
      int length = settings[2];
      if (stored.length == length) {
        return stored; // h5py leaves a chunk as it is if it would not shrink.
      } else if (length > MOST_GROWTH * stored.length) {
        throw new HdfFilterException("a chunk claims more than it can hold");
      }
      byte[] unpacked = new byte[length];
      try {
        new VanillaChunkDecoder().decodeChunk(stored, 0, unpacked, 0, length);
        return unpacked;
      } catch (LZFException e) {
        throw new HdfFilterException("a chunk does not unpack", e);
      }
    }
  }
}
