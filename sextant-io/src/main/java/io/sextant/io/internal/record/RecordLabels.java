package io.sextant.io.internal.record;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that is known of a file's records but their objects. A plain file's labels take no room. */
public final class RecordLabels implements Copier.Lines {
  private final String file;

  /** The file's records that came before these. */
  private final long before;

  private final PackedList<String> ids = new PackedList<>();
  private final List<PackedList<String>> keptColumns = new ArrayList<>();
  private final Offsets lineOfRecord = new Offsets();
  private final Offsets lastLineOfRecord = new Offsets();

  /** The compared texts that are not their record's object, as far as the last such record. */
  private final List<@Nullable String> written = new ArrayList<>();

  private final Offsets recordOfObject = new Offsets();
  private final Offsets fragmentOffsets = new Offsets();
  private boolean hasFragments;
  private int size;
  private int objects;
  private boolean hasLines;

  public RecordLabels(String file, long before, int kept) {
    this.before = before;
    this.file = file;
    for (int column = 0; column < kept; column++) {
      keptColumns.add(new PackedList<>());
    }
  }

  /** Adds the record that {@code cursor} is on. */
  public void add(Records<?> cursor, boolean hasObject) throws InputException {
    checkRoom(1);
    String id = cursor.id();
    if (id != null) {
      ids.append(id);
    }
    for (int column = 0; column < keptColumns.size(); column++) {
      keptColumns.get(column).append(cursor.kept(column));
    }
    hasFragments = cursor.offset() >= 0;
    if (hasFragments) {
      fragmentOffsets.put(size, cursor.offset());
    }
    hasLines = cursor.line() > 0;
    if (hasLines) {
      lineOfRecord.put(size, cursor.line());
      lastLineOfRecord.put(size, cursor.lastLine());
    }
    if (hasObject) {
      recordOfObject.put(objects++, size);
    }
    size++;
  }

  public void add(RecordViews<?> batch) throws InputException {
    checkRoom(batch.size());
    if (batch.ids() != null) {
      ids.appendAll(batch.ids(), batch.size());
    }
    for (int column = 0; column < keptColumns.size(); column++) {
      keptColumns.get(column).appendAll(batch.kept().get(column), batch.size());
    }
    batch.compared().written.forEach((row, text) -> addWritten(size + row, text));
    for (int row = 0; batch.lines() != null && row < batch.size(); row++) {
      long line = batch.lines().applyAsLong(row);
      lineOfRecord.put(size + row, line);
      lastLineOfRecord.put(size + row, line);
    }
    for (int row : batch.compared().rows) {
      recordOfObject.put(objects++, size + row);
    }
    size += batch.size();
  }

  /** Adds all the records of a file in which each is an object and nothing more. */
  public void addPlain(int count) throws InputException {
    checkRoom(count);
    size = count;
    objects = count;
  }

  private void checkRoom(int more) throws InputException {
    if (more > Limits.RECORDS - size) {
      throw new InputException(file, "it passes the limit of " + Limits.RECORDS + " records");
    }
  }

  /** Keeps the text of a record whose object is another or is missing. Records come in order. */
  public void addWritten(int record, String text) {
    while (written.size() < record) {
      written.add(null);
    }
    written.add(text);
  }

  public @Nullable String written(int record) {
    return record < written.size() ? written.get(record) : null;
  }

  public boolean hasLines() {
    return hasLines;
  }

  /** Tells of the records whose id an earlier one has too. */
  public void noteRepeatedIds(Consumer<String> notes) {
    BitSet repeats = hasFragments || idsRise() ? new BitSet() : repeatedIds();
    if (!repeats.isEmpty()) {
      int count = repeats.cardinality();
      int first = repeats.nextSetBit(0);
      notes.accept(
          (place(first) + ": the id " + InputErrors.quote(id(first)) + " repeats; ")
              + (count == 1 ? "1 record has" : count + " records have")
              + " the id of an earlier one, so results cannot tell them apart");
    }
  }

  /** Most ids are counted up, and then none can repeat. A longer number is the greater. */
  private boolean idsRise() {
    String last = "";
    for (int record = 0; record < ids.size(); record++) {
      String id = ids.get(record);
      if (id.length() == last.length() ? id.compareTo(last) <= 0 : id.length() < last.length()) {
        return false;
      }
      last = id;
    }
    return true;
  }

  private BitSet repeatedIds() {
    BitSet repeats = new BitSet();
    // A set of all the ids would be large and slow. It takes only those that share a hashed bit.
    int shift = Math.max(1, Integer.numberOfLeadingZeros(ids.size()) - 4);
    int[] bits = new int[ids.size()];
    BitSet taken = new BitSet();
    BitSet shared = new BitSet();
    for (int record = 0; record < bits.length; record++) {
      bits[record] = (ids.get(record).hashCode() * 0x9E3779B9) >>> shift;
      (taken.get(bits[record]) ? shared : taken).set(bits[record]);
    }
    Set<String> seen = new HashSet<>();
    for (int record = 0; record < bits.length; record++) {
      if (shared.get(bits[record]) && !seen.add(ids.get(record))) {
        repeats.set(record);
      }
    }
    return repeats;
  }

  public boolean hasIds() {
    return !ids.isEmpty();
  }

  @Override
  public long line(int record) {
    return lineOfRecord.get(record);
  }

  @Override
  public long lastLine(int record) {
    return lastLineOfRecord.get(record);
  }

  public String file() {
    return file;
  }

  @Override
  public int size() {
    return size;
  }

  public int recordOf(int object) {
    return (int) recordOfObject.get(object);
  }

  public String id(int record) {
    String id = ids.isEmpty() ? Integer.toString(record) : ids.get(record);
    return hasFragments ? id + ":" + fragmentOffsets.get(record) : id;
  }

  public List<String> kept(int record) {
    String[] cells = new String[keptColumns.size()];
    for (int column = 0; column < cells.length; column++) {
      cells[column] = keptColumns.get(column).get(record);
    }
    return List.of(cells);
  }

  public String place(int record) {
    String line = hasLines ? file + ", line " + line(record) : file;
    if (hasFragments) {
      return line + ", fragment " + InputErrors.quote(id(record));
    }
    return hasLines ? line : InputErrors.place(file, before + record);
  }

  /** A map from 0, 1, 2, ... to values, which stores only where value less key changes. */
  private static final class Offsets {
    private int[] keys = {0};
    private long[] offsets = {0};
    private int size = 1;

    /** Keys must come in rising order. */
    void put(int key, long value) {
      if (value - key == offsets[size - 1]) {
        return;
      }
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size);
        offsets = Arrays.copyOf(offsets, 2 * size);
      }
      if (key > 0) {
        size++;
      }
      keys[size - 1] = key;
      offsets[size - 1] = value - key;
    }

    long get(int key) {
      int found = Arrays.binarySearch(keys, 0, size, key);
      return key + offsets[found >= 0 ? found : -found - 2];
    }
  }
}
