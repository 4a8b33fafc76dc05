package io.sextant.io.internal.format.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.sextant.io.InputException;
import io.sextant.io.internal.format.vector.BinaryRecords;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.BitSet;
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
public final class Hdf5 {
  private static final int NAMES_SHOWN = 12;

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

  public static Records<?> open(Input input, ReadOptions options) throws IOException {
    try {
      Hdf5 file = new Hdf5(input);
      boolean queries = options.queries() && !input.isForIndex();
      return file.read(file.choose(options, queries ? "test" : "train"), options.content());
    } catch (RuntimeException e) {
      throw InputErrors.damaged(input.name(), "HDF5", e);
    }
  }

  private String choose(ReadOptions options, String usual) throws InputException {
    if (options.fields().isEmpty() && !options.columns().isEmpty()) {
      String name = String.join(",", options.columns());
      String path = name.startsWith("/") ? name.substring(1) : name;
      if (!datasets.containsKey(path)) {
        throw new InputException(
                file, "`column` " + InputErrors.quote(name) + " is not a dataset; " + listed())
            .lackingColumnOf("`column`");
      }
      return path;
    } else if (datasets.containsKey(usual)) {
      return usual;
    } else if (datasets.size() == 1) {
      return datasets.keySet().iterator().next();
    }
    throw new InputException(
        file,
        ("it has no dataset '" + usual + "'; choose one with ")
            + (usual.equals("test") ? "`query_column`: " : "`column`: ")
            + listed());
  }

  private String listed() {
    StringJoiner names =
        new StringJoiner(", ", "it has ", datasets.size() > NAMES_SHOWN ? ", ..." : "");
    datasets.keySet().stream().limit(NAMES_SHOWN).map(InputErrors::quote).forEach(names::add);
    return names.setEmptyValue("it has none").toString();
  }

  private Hdf5Array array(String name) throws IOException {
    return new Hdf5Array(file, channel, name, Objects.requireNonNull(datasets.get(name)));
  }

  private Records<?> read(String name, Content content) throws IOException {
    Hdf5Array array = array(name);
    if (array.isFlat() && datasets.containsKey("size_" + name)) {
      return new Sets(file, array("size_" + name).vectors(), array.vectors());
    }
    boolean ofBits = distance.equals("hamming") || distance.equals("jaccard");
    if (!array.isFractional()
        && content != Content.NUMBERS
        && (ofBits || array.isBoolean() || content.isHex())) {
      return new BitRows(array, content.bitType(), distance.equals("jaccard") ? "tanimoto" : null);
    }
    BinaryRecords<?> vectors = array.vectors();
    // What ann-benchmarks calls angular is 1 less the cosine.
    vectors.noteMetric(
        distance.isEmpty() ? null : distance.equals("angular") ? "cosine" : distance);
    return vectors;
  }

  /** Rows of booleans, or of integers whose bits are packed. */
  private static final class BitRows implements Records<Bits> {
    private final Hdf5Array array;
    private final DataType<Bits> type;
    private final @Nullable String metric;
    private final byte[] bytes;
    private long row;

    BitRows(Hdf5Array array, DataType<Bits> type, @Nullable String metric) {
      this.array = array;
      this.type = type;
      this.metric = metric;
      bytes = new byte[array.rowBytes()];
    }

    @Override
    public DataType<Bits> type() {
      return type;
    }

    @Override
    public @Nullable String metric() {
      return metric;
    }

    @Override
    public boolean next() throws IOException {
      return array.read(row++, 1, bytes) == 1;
    }

    @Override
    public Bits object() throws InputException {
      if (!array.isBoolean()) {
        if (bytes.length > Bits.MAX_WIDTH / Byte.SIZE) {
          throw array.refusal("has rows of more than " + Bits.MAX_WIDTH + " bits");
        }
        return Bits.of(BitSet.valueOf(bytes), bytes.length * Byte.SIZE);
      }
      long[] words = new long[Math.ceilDiv(bytes.length, Long.SIZE)];
      for (int bit = 0; bit < bytes.length; bit++) {
        words[bit / Long.SIZE] |= (bytes[bit] == 0 ? 0L : 1L) << bit;
      }
      return Bits.of(words, bytes.length);
    }
  }

  /** Sets of numbers that lie end to end, beside a list of their sizes. Each number is a word. */
  private static final class Sets implements Records<String> {
    private final String file;
    private final BinaryRecords<?> sizes;
    private final BinaryRecords<?> members;
    private String set = "";

    Sets(String file, BinaryRecords<?> sizes, BinaryRecords<?> members) {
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
