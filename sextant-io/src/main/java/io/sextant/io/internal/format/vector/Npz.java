package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.internal.format.Format;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ChecksumInputStream;

/** NumPy's {@code .npz}: a zip of npy files. */
public final class Npz implements Format {
  private static final String SUFFIX = ".npy";

  /** Where the first entry of a zip has the length of its name, and the name. */
  private static final int NAME_LENGTH = 26;

  private static final int NAME = 30;

  @Override
  public boolean recognises(Input input) throws IOException {
    String start = input.peek(NAME);
    return start.startsWith("PK\3\4")
        && start.length() == NAME
        && input.peek(NAME + start.charAt(NAME_LENGTH)).endsWith(SUFFIX);
  }

  @Override
  public Records<?> open(Input input, ReadOptions options) throws IOException {
    ZipFile zip = input.closing(ZipFile.builder().setSeekableByteChannel(input.channel()).get());
    Set<String> names = new TreeSet<>();
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      if (entry.getName().endsWith(SUFFIX)) {
        names.add(entry.getName().substring(0, entry.getName().length() - SUFFIX.length()));
      }
    }
    if (names.containsAll(List.of("format", "shape", "data"))) {
      return new SparseNpz(input.name(), names, name -> member(input, zip, name));
    }
    Input array = member(input, zip, NamedArrays.choose(input, names, options));
    return ArrayRecords.of(Npy.read(array), options);
  }

  private static Input member(Input input, ZipFile zip, String name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(name + SUFFIX);
    if (entry == null) {
      throw new InputException(input.name(), "it lacks the array '" + name + "'; save it again");
    }
    InputStream checked =
        ChecksumInputStream.builder()
            .setInputStream(zip.getInputStream(entry))
            .setChecksum(new CRC32())
            .setExpectedChecksumValue(entry.getCrc())
            .setCountThreshold(-1)
            .get();
    return input.closing(Input.open(Source.of(input.name(), checked), input.encoding()));
  }
}
