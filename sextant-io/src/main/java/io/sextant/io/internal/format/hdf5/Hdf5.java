package io.sextant.io.internal.format.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.sextant.io.InputException;
import io.sextant.io.internal.format.vector.ArrayRecords;
import io.sextant.io.internal.format.vector.NamedArrays;
import io.sextant.io.internal.format.vector.StreamedVectors;
import io.sextant.io.internal.record.BitPacker;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One dataset of an HDF5 file, chosen and understood as ann-benchmarks lays them out. */
final class Hdf5 {
  private final String file;
  private final FileChannel channel;
  private final Map<String, Dataset> datasets = new TreeMap<>();

  /** The file's {@code distance} attribute, or empty. */
  private final String distance;

  private Hdf5(Input input) throws IOException {
    file = input.name();
    channel = input.channel();
    // From a channel, jHDF makes room for whatever a block claims, up to 2 GB. In a mapping, a
    // claim past the file's end fails at once. Neither holds anything that must be closed.
    HdfFile root =
        channel.size() <= Integer.MAX_VALUE
            ? HdfFile.fromByteBuffer(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()))
            : new HdfFile(channel);
    // jHDF would fill a chunk that is cut short by reading its start again.
    if (root.getHdfBackingStorage().getSuperblock().getEndOfFileAddress() > channel.size()) {
      throw new InputException(file, InputErrors.CUT_SHORT);
    }
    Attribute declared = root.getAttribute("distance");
    distance =
        declared != null && declared.getData() instanceof String name
            ? name.strip().toLowerCase(Locale.ROOT)
            : "";
    // Links are passed over, since one may lead to another file. A group may hold itself.
    Set<Long> seen = new HashSet<>();
    Deque<Group> groups = new ArrayDeque<>(List.of(root));
    while (!groups.isEmpty()) {
      for (Node node : groups.pop()) {
        if (node instanceof Dataset dataset) {
          datasets.put(dataset.getPath().substring(1), dataset);
        } else if (node instanceof Group group && seen.add(group.getAddress())) {
          groups.push(group);
        }
      }
    }
  }

  static Records<?> open(Input input, ReadOptions options) throws IOException {
    try {
      Hdf5 file = new Hdf5(input);
      return file.read(NamedArrays.choose(input, file.datasets.keySet(), options), options);
    } catch (RuntimeException e) {
      throw InputErrors.damaged(input.name(), "HDF5", e);
    }
  }

  private Hdf5Array array(String name) throws IOException {
    return new Hdf5Array(file, channel, name, Objects.requireNonNull(datasets.get(name)));
  }

  private Records<?> read(String name, ReadOptions options) throws IOException {
    Hdf5Array array = array(name);
    if (array.isFlat() && datasets.containsKey("size_" + name)) {
      return new NumberSets(file, array("size_" + name).vectors(), array.vectors());
    }
    StreamedVectors<?> vectors = array.vectors();
    Content content = options.content;
    boolean declared = distance.equals("hamming") || distance.equals("jaccard");
    if (content == Content.NUMBERS
        || !options.fields.isEmpty()
        || !(declared || array.isBoolean() || content.isHex())) {
      // What ann-benchmarks calls angular is 1 less the cosine.
      vectors.noteMetric(
          distance.isEmpty() ? null : distance.equals("angular") ? "cosine" : distance);
      return ArrayRecords.of(vectors, options);
    }
    // Release 0.1.0 took the first byte for the lowest, and every integer for packed bits.
    boolean legacy = options.rules.isLegacy() && !array.isFractional();
    StreamedVectors<?> rows = legacy ? array.bytes() : vectors;
    rows.noteMetric(distance.equals("jaccard") ? "tanimoto" : null);
    return ArrayRecords.bits(
        rows,
        content.isHex() ? options : options.withContent(Content.HASHES),
        legacy ? new BitPacker(array.isBoolean() ? 1 : Byte.SIZE, true) : null);
  }

  /** Sets of numbers that lie end to end, beside a list of their sizes. Each number is a word. */
  private static final class NumberSets implements Records<String> {
    private final String file;
    private final StreamedVectors<?> sizes;
    private final StreamedVectors<?> members;
    private String set = "";

    NumberSets(String file, StreamedVectors<?> sizes, StreamedVectors<?> members) {
      this.file = file;
      this.sizes = sizes;
      this.members = members;
    }

    @Override
    public DataType<String> type() {
      return DataType.TEXT;
    }

    @Override
    public String metric() {
      return "jaccard";
    }

    @Override
    public boolean next() throws IOException {
      if (!sizes.next()) {
        if (members.next()) {
          throw misfit();
        }
        return false;
      }
      StringJoiner words = new StringJoiner(" ");
      for (long left = (long) sizes.doubles()[0]; left > 0; left--) {
        if (!members.next()) {
          throw misfit();
        }
        words.add(NumberText.format(members.doubles()[0]));
      }
      set = words.toString();
      return true;
    }

    private InputException misfit() {
      return new InputException(file, "the sizes of its sets do not add up; save it again");
    }

    @Override
    public @Nullable String object() {
      return set.isEmpty() ? null : set;
    }
  }
}
