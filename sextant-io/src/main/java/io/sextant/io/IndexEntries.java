package io.sextant.io;

import io.sextant.Entry;
import io.sextant.metric.VectorType;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stream's objects as an index takes them. An entry's key is the record's id, and its cells are
 * the kept ones, then the compared text if the object differs from it. The entries end early at a
 * batch of vectors that the index's type does not hold.
 */
final class IndexEntries<T> implements Iterator<Entry<T>> {
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");

  /** The ids of the records that have nothing to compare, if those are to remove older ones. */
  final List<String> emptied = new ArrayList<>();

  private final boolean replacing;
  private final RecordStream records;
  private final Dataset<T> sample;
  private @Nullable Dataset<T> batch;
  private @Nullable VectorType<?> wider;
  private @Nullable Dataset<?> latest;
  private int position;
  private long nextId;
  private boolean integerIds = true;
  private long numbersTaken;

  /** The {@code sample} has the index's type, and an object of it if there is any. */
  IndexEntries(RecordStream records, Dataset<T> sample, long firstId, boolean replacing)
      throws InputException {
    this.replacing = replacing;
    this.records = records;
    this.sample = sample;
    nextId = firstId;
    takeBatch();
  }

  private void takeBatch() throws InputException {
    Dataset<?> read = records.batch().fittedTo(sample);
    position = 0;
    latest = read.records() > 0 ? read : latest;
    if (read.typeWith(sample.type()) instanceof VectorType<?> both && both != sample.type()) {
      wider = both;
      batch = null;
    } else {
      batch = read.as(sample.type());
      noteIds(read);
    }
  }

  private void noteIds(Dataset<?> read) {
    for (int record = 0, object = 0; read.hasIds() && record < read.records(); record++) {
      String id = read.id(record);
      boolean integer = nextId > 0 && INTEGER.matcher(id).matches();
      integerIds &= integer;
      numbersTaken = integer ? Math.max(numbersTaken, Long.parseLong(id) + 1) : numbersTaken;
      if (object < read.size() && read.recordOf(object) == record) {
        object++;
      } else if (replacing) {
        emptied.add(id);
      }
    }
  }

  /** Returns a number above all those that records of an existing index had as their ids. */
  long numbersTaken() {
    return numbersTaken;
  }

  /**
   * Returns types for the ids and the kept columns that hold these entries, and any earlier ones.
   */
  List<ColumnType> labelTypes(List<ColumnType> saved, boolean hadEntries) {
    if (latest == null) {
      return saved;
    }
    // A batch has the types of all the records up to its end.
    List<ColumnType> types = new ArrayList<>(latest.keptTypes());
    // In JSON and CSV the id 7 may come as text, which must not turn all the ids into text.
    boolean stayIntegers = integerIds && saved.getFirst().equals(ColumnType.INTEGER);
    types.addFirst(hadEntries && stayIntegers ? ColumnType.INTEGER : latest.idType());
    for (int i = 0; hadEntries && i < types.size(); i++) {
      types.set(i, types.get(i).or(saved.get(i)));
    }
    return types;
  }

  /** Returns the type that the stream's present batch needs, if the entries ended there. */
  @Nullable VectorType<?> wider() {
    return wider;
  }

  @Override
  public boolean hasNext() {
    try {
      while (batch != null && position == batch.objects().size()) {
        batch = null;
        if (records.advance()) {
          takeBatch();
        }
      }
      return batch != null;
    } catch (InputException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Entry<T> next() {
    if (!hasNext() || batch == null) {
      throw new NoSuchElementException();
    }
    String key = keyOf(batch, position, records.numberOf(0), nextId++);
    List<String> cells = cellsOf(batch, position);
    return new Entry<>(batch.objects().get(position++), key, cells);
  }

  /** Returns an object's key, or null if that is the {@code id} that the index gives it. */
  static @Nullable String keyOf(Dataset<?> batch, int object, long firstNumber, long id) {
    int record = batch.recordOf(object);
    long number = firstNumber + record;
    return batch.hasIds() ? batch.id(record) : number == id ? null : Long.toString(number);
  }

  static List<String> cellsOf(Dataset<?> batch, int object) {
    int record = batch.recordOf(object);
    List<String> cells = batch.kept(record);
    String written = batch.labels().written(record);
    if (written != null) {
      cells = new ArrayList<>(cells);
      cells.add(written);
    }
    return cells;
  }
}
