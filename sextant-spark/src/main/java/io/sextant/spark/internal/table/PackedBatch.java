package io.sextant.spark.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.internal.storage.ObjectBytes;
import io.sextant.io.Dataset;
import io.sextant.spark.internal.item.Item;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** Some records of a split, in a few arrays, which Spark can hold, spill and move cheaply. */
public final class PackedBatch implements Serializable {
  private static final long serialVersionUID = 1;
  private static final byte[] NOTHING = {};

  /** The split as far as the end of this batch. */
  final SplitSummary split;

  private final long firstNumber;
  private int[] recordOfObject = {};

  /** For each item: its object, its key for --same, and its keys for --different. */
  private byte[] items = NOTHING;

  /** For each record: its id, its text and its kept cells. */
  private byte[] labels = NOTHING;

  /** For each item, under --prefer: its cell, and its place for a message. */
  private byte[] preferred = NOTHING;

  private int records;
  private boolean hasIds;

  /** Makes a batch of no records. */
  PackedBatch(SplitSummary split) {
    this.split = split;
    firstNumber = split.key();
  }

  /** Packs {@code read}, whose objects {@code bytesAt} gives by position. */
  PackedBatch(SplitSummary split, Dataset<?> read, IntFunction<byte[]> bytesAt, boolean labelled) {
    this.split = split;
    records = read.records();
    hasIds = read.hasIds();
    firstNumber = split.key() + split.records() - records;
    recordOfObject = IntStream.range(0, read.objects().size()).map(read::recordOf).toArray();
    List<String> same = read.keys().same();
    List<List<String>> different = read.keys().different();
    List<byte[]> parts = new ArrayList<>();
    for (int position = 0; position < recordOfObject.length; position++) {
      parts.add(bytesAt.apply(position));
      parts.add(same.isEmpty() ? NOTHING : same.get(position).getBytes(UTF_8));
      for (List<String> keys : different) {
        parts.add(keys.get(position).getBytes(UTF_8));
      }
    }
    items = ObjectBytes.ofList(parts, bytes -> bytes);
    labels = labelled ? ObjectBytes.ofList(labelsOf(read), text -> text.getBytes(UTF_8)) : NOTHING;
    List<String> cells = new ArrayList<>();
    for (String cell : read.keys().preferred()) {
      cells.addAll(List.of(cell.strip(), read.place(recordOfObject[cells.size() / 2])));
    }
    preferred = ObjectBytes.ofList(cells, text -> text.getBytes(UTF_8));
  }

  private List<String> labelsOf(Dataset<?> read) {
    List<String> cells = new ArrayList<>();
    for (int record = 0; record < records; record++) {
      int position = Arrays.binarySearch(recordOfObject, record);
      cells.add(hasIds ? read.id(record) : "");
      if (read.isText()) {
        cells.add(position < 0 ? read.unmatchedText(record) : read.text(position));
      }
      cells.addAll(read.kept(record));
    }
    return cells;
  }

  List<Item> items() {
    requireSound();
    List<byte[]> parts = ObjectBytes.toList(items, bytes -> bytes);
    int width = parts.size() / Math.max(1, recordOfObject.length);
    List<Item> all = new ArrayList<>(recordOfObject.length);
    for (int record : recordOfObject) {
      List<byte[]> own = parts.subList(all.size() * width, (all.size() + 1) * width);
      byte[][] different = own.subList(2, width).toArray(byte[][]::new);
      all.add(new Item(firstNumber + record, own.get(0), own.get(1), different));
    }
    return all;
  }

  /** Returns the items' cells for --prefer, but no empty one. */
  List<PreferredCell> preferred() {
    requireSound();
    List<String> cells = ObjectBytes.toList(preferred, bytes -> new String(bytes, UTF_8));
    return IntStream.range(0, cells.size() / 2)
        .filter(item -> !cells.get(2 * item).isEmpty())
        .mapToObj(item ->
            new PreferredCell(
                firstNumber + recordOfObject[item],
                cells.get(2 * item),
                split.key(),
                cells.get(2 * item + 1)))
        .toList();
  }

  /** Returns an item for every record. One with nothing to compare has no bytes. */
  List<Item> records() {
    List<Item> all = new ArrayList<>(records);
    for (int record = 0; record < records; record++) {
      all.add(new Item(firstNumber + record, NOTHING));
    }
    items().forEach(item -> all.set((int) (item.number() - firstNumber), item));
    return all;
  }

  /** Returns each record's number and labels, where {@code before} records precede the split. */
  List<Row> labels(long before) {
    requireSound();
    List<String> cells = ObjectBytes.toList(labels, bytes -> new String(bytes, UTF_8));
    int width = cells.size() / Math.max(1, records);
    List<Row> rows = new ArrayList<>(records);
    for (int record = 0; record < records; record++) {
      List<Object> values = new ArrayList<>(List.of(firstNumber + record));
      values.addAll(cells.subList(record * width, (record + 1) * width));
      if (!hasIds) {
        values.set(1, Long.toString(before + firstNumber - split.key() + record));
      }
      rows.add(RowFactory.create(values.toArray()));
    }
    return rows;
  }

  /** The driver saw no fault, so this batch was lost and then read from a file that has changed. */
  private void requireSound() {
    if (split.fault() != null) {
      throw new BadTableException(split.fault());
    }
  }
}
