package io.sextant.io.internal.format.parquet;

import dev.hardwood.Validity;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Writes a Parquet file again without some rows. It keeps the schema, the footer's notes and the
 * codec, and copies values as they are stored, so that none is rounded. Implied columns are stored.
 */
final class ParquetCopier {
  private final ColumnReaders from;
  private final ColumnBatch to;

  /** The next leaf column. The schema is walked in the order in which they are numbered. */
  private int leaf;

  private ParquetCopier(ColumnReaders from, ColumnBatch to) {
    this.from = from;
    this.to = to;
  }

  /** Refuses a file whose schema cannot be written, by copying its first rows to nowhere. */
  static void check(Input input, ParquetFile file) throws IOException {
    for (ColumnSchema column : file.schema().getColumns()) {
      if (column.type() == PhysicalType.INT96) {
        throw refusal(
            input.name(),
            InputErrors.quote(column.name())
                + " has the obsolete type INT96, which Spark avoids with"
                + " spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS");
      }
    }
    copy(input, file, OutputStream.nullOutputStream(), new BitSet(), 1);
  }

  /** Serves as a {@link Copier}. */
  static void copy(Input input, OutputStream out, Copier.Lines records, BitSet removed)
      throws IOException {
    copy(input, ParquetFile.open(input), out, removed, records.size());
  }

  private static void copy(
      Input input, ParquetFile file, OutputStream out, BitSet removed, int rows)
      throws IOException {
    // Hadoop's framing of LZ4 is obsolete, and is only read.
    CompressionCodec codec =
        file.codec() == CompressionCodec.LZ4 ? CompressionCodec.LZ4_RAW : file.codec();
    WriterConfig.Builder config = WriterConfig.builder().codec(codec);
    try {
      Categoricals categoricals = new Categoricals(file);
      if (categoricals.columns().isEmpty()) {
        write(input.name(), file, out, config, removed, rows);
        return;
      }
      categoricals
          .columns()
          .forEach(column -> config.encoding(file.path(column), ColumnEncoding.PLAIN));
      FileChannel draft = input.scratch();
      write(input.name(), file, Channels.newOutputStream(draft), config, removed, rows);
      categoricals.encode(
          new ParquetFile.MappedFile(input.name(), draft), new ParquetWriter.Sink(out));
    } catch (RuntimeException e) {
      throw refusal(input.name(), InputErrors.reason(e));
    }
  }

  private static FileSchema schema(ParquetFile file) {
    List<SchemaElement> elements = new ArrayList<>(file.schema().toSchemaElements());
    SchemaElement root = elements.getFirst();
    elements.set(0, SchemaElement.root(root.name(), root.numChildren() + file.implied.size()));
    for (ImpliedColumn column : file.implied) {
      elements.add(
          column.integers()
              ? SchemaElement.primitive(column.name(), PhysicalType.INT64, RepetitionType.OPTIONAL)
              : SchemaElement.primitive(
                  column.name(),
                  PhysicalType.BYTE_ARRAY,
                  RepetitionType.OPTIONAL,
                  LogicalType.string()));
    }
    return FileSchema.fromSchemaElements(elements);
  }

  /** Returns the footer's notes, in which pandas and Arrow must find the implied columns too. */
  private static Map<String, String> metadata(ParquetFile file) {
    Map<String, String> notes = new LinkedHashMap<>(file.metadata());
    if (!file.implied.isEmpty()) {
      notes.replace(PandasIndex.KEY, file.index.json());
      notes.computeIfPresent(
          ArrowSchema.KEY, (_, old) -> new ArrowSchema(old).with(file.implied, file.index.json()));
    }
    return notes;
  }

  private static void write(
      String name,
      ParquetFile file,
      OutputStream out,
      WriterConfig.Builder config,
      BitSet removed,
      int rows)
      throws IOException {
    ParquetFileWriter writer = ParquetWriter.start(out, schema(file), config);
    BitSet all = new BitSet();
    all.set(0, file.schema().getColumnCount());
    int batch = Math.clamp(rows, 1, ParquetFile.guarded(name, () -> file.prepare(all)));
    try (ColumnReaders from =
        file.reader.buildColumnReaders(ColumnProjection.all()).batchSize(batch).build()) {
      writer.keyValueMetadata(metadata(file));
      int done = 0;
      while (done < rows && ParquetFile.guarded(InputErrors.place(name, done), from::nextBatch)) {
        int first = done;
        int[] kept =
            IntStream.range(0, from.getRecordCount())
                .filter(i -> !removed.get(first + i))
                .toArray();
        writer
            .columnWriter()
            .writeBatch(to -> {
              ParquetCopier copier = new ParquetCopier(from, to);
              copier.fields(file.schema().getRootNode(), "", 0, kept);
              file.implied.forEach(column -> copier.implied(column, first, kept));
            });
        done += from.getRecordCount();
      }
      writer.close(); // Not after a failure, when a footer would make a part pass for the whole.
    }
  }

  private void implied(ImpliedColumn column, long first, int[] kept) {
    boolean[] nulls = new boolean[kept.length];
    long[] integers = new long[kept.length];
    byte[][] texts = new byte[kept.length][];
    for (int i = 0; i < kept.length; i++) {
      switch (column.cells().apply(first + kept[i])) {
        case null -> nulls[i] = true;
        case Long integer -> integers[i] = integer;
        case Object text -> texts[i] = text.toString().getBytes(StandardCharsets.UTF_8);
      }
    }
    var _ = column.integers() ? to.longs(leaf++, integers, nulls) : to.bytes(leaf++, texts, nulls);
  }

  private static InputException refusal(String name, String reason) {
    return new InputException(
        name,
        ("it cannot be copied faithfully: " + reason + ".")
            + " `cluster()` gives the rows to keep");
  }

  /**
   * Copies a field.
   *
   * @param layer how many lists, maps and optional structs lie around it
   * @param kept the places, among the batch's instances of the field, of those to copy
   */
  private void field(SchemaNode node, String path, int layer, int[] kept) {
    ColumnReader column = from.getColumnReader(leaf);
    boolean optional = node.repetitionType() == RepetitionType.OPTIONAL;
    if (node.repetitionType() == RepetitionType.REPEATED) {
      throw new IllegalArgumentException(InputErrors.quote(path) + " is a list of an old kind");
    } else if (!(node instanceof SchemaNode.GroupNode group)) {
      values(column, kept, optional);
      leaf++;
    } else if (group.isList() || group.isMap()) {
      entries(group, path, layer, kept);
    } else {
      if (optional) {
        to.struct(path, nulls(column.getLayerValidity(layer), kept));
      }
      fields(group, path + ".", optional ? layer + 1 : layer, kept);
    }
  }

  private void fields(SchemaNode.GroupNode group, String prefix, int layer, int[] kept) {
    for (SchemaNode child : group.children()) {
      field(child, prefix + child.name(), layer, kept);
    }
  }

  private void entries(SchemaNode.GroupNode group, String path, int layer, int[] kept) {
    ColumnReader column = from.getColumnReader(leaf);
    int[] old = column.getLayerOffsets(layer);
    int[] offsets = new int[kept.length + 1];
    for (int i = 0; i < kept.length; i++) {
      offsets[i + 1] = offsets[i] + old[kept[i] + 1] - old[kept[i]];
    }
    boolean optional = group.repetitionType() == RepetitionType.OPTIONAL;
    Validity nulls = nulls(column.getLayerValidity(layer), kept);
    if (group.isList()) {
      var _ = optional ? to.list(path, offsets, nulls) : to.list(path, offsets);
    } else {
      var _ = optional ? to.map(path, offsets, nulls) : to.map(path, offsets);
    }
    int[] entries = Arrays.stream(kept).flatMap(i -> IntStream.range(old[i], old[i + 1])).toArray();
    SchemaNode repeated = group.children().getFirst();
    if (repeated instanceof SchemaNode.GroupNode entry
        && (group.isMap() || !entry.equals(group.getListElement()))) {
      fields(entry, path + "." + entry.name() + ".", layer + 1, entries);
    } else {
      field(repeated, path, layer + 1, entries);
    }
  }

  private void values(ColumnReader column, int[] kept, boolean optional) {
    Validity nulls = nulls(column.getLeafValidity(), kept);
    ColumnSchema schema = column.getColumnSchema();
    var _ =
        switch (schema.type()) {
          case BOOLEAN -> {
            boolean[] values = pick(column.getBooleans(), kept);
            yield optional ? to.booleans(leaf, values, nulls) : to.booleans(leaf, values);
          }
          case INT32 -> {
            int[] values = pick(column.getInts(), kept);
            yield optional ? to.ints(leaf, values, nulls) : to.ints(leaf, values);
          }
          case INT64 -> {
            long[] values = pick(column.getLongs(), kept);
            yield optional ? to.longs(leaf, values, nulls) : to.longs(leaf, values);
          }
          case FLOAT -> {
            float[] values = pick(column.getFloats(), kept);
            yield optional ? to.floats(leaf, values, nulls) : to.floats(leaf, values);
          }
          case DOUBLE -> {
            double[] values = pick(column.getDoubles(), kept);
            yield optional ? to.doubles(leaf, values, nulls) : to.doubles(leaf, values);
          }
          case BYTE_ARRAY -> {
            byte[][] values = pickBytes(column, kept, 0);
            yield optional ? to.bytes(leaf, values, nulls) : to.bytes(leaf, values);
          }
          case FIXED_LEN_BYTE_ARRAY, INT96 -> {
            byte[][] values = pickBytes(column, kept, schema.typeLength());
            yield optional ? to.fixed(leaf, values, nulls) : to.fixed(leaf, values);
          }
        };
  }

  /** The writer wants a value, which it ignores, for a required field of a struct that is null. */
  private static byte[][] pickBytes(ColumnReader column, int[] kept, int length) {
    byte[][] values = pick(column.getBinaries(), kept);
    byte[] filler = new byte[length];
    Arrays.setAll(values, i -> values[i] == null ? filler : values[i]);
    return values;
  }

  /** Returns the entries of an array at {@code places}, which rise. */
  @SuppressWarnings("unchecked") // The copy has the array's class.
  private static <A> A pick(A array, int[] places) {
    A picked = (A) Array.newInstance(array.getClass().getComponentType(), places.length);
    int start = 0;
    for (int end = 1; end <= places.length; end++) {
      if (end == places.length || places[end] != places[end - 1] + 1) {
        System.arraycopy(array, places[start], picked, start, end - start);
        start = end;
      }
    }
    return picked;
  }

  private static Validity nulls(Validity all, int[] places) {
    if (!all.hasNulls()) {
      return Validity.NO_NULLS;
    }
    boolean[] nulls = new boolean[places.length];
    for (int i = 0; i < nulls.length; i++) {
      nulls[i] = all.isNull(places[i]);
    }
    return Validity.ofNulls(nulls);
  }
}
