package io.sextant.io;

import io.sextant.DuplicateKeyException;
import io.sextant.Entry;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.internal.storage.CompactList;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Changes an index of records: a folder's writer, or a copy in memory. A change that throws may be
 * half made, so the writer must then roll back, and the copy be dropped.
 */
public final class IndexEditor {
  private final IndexFolder.@Nullable Builders builders;
  private final boolean inMemory;
  private SavedIndex<?> saved;

  IndexEditor(SavedIndex<?> saved, IndexFolder.@Nullable Builders builders, boolean inMemory) {
    this.saved = saved;
    this.builders = builders;
    this.inMemory = inMemory;
  }

  /** Starts to change a copy of {@code original}, which itself stays as it is. */
  public static IndexEditor ofCopy(
      SavedIndex<?> original, IndexFolder.Builders builders, Execution execution)
      throws InputException {
    return new IndexEditor(original.copy(execution), builders, true);
  }

  /** Starts to change the {@linkplain Index#atomically draft} of {@code original}'s index. */
  public static <T> IndexEditor ofDraft(
      SavedIndex<T> original, Index<T> draft, IndexFolder.Builders builders) throws InputException {
    return new IndexEditor(original.over(draft), builders, true);
  }

  /** Returns the index as the changes have left it. */
  public SavedIndex<?> index() {
    return saved;
  }

  /**
   * Builds an index in memory, of a stream that comes in one batch.
   *
   * @param notes as for {@link IndexFolder#build}
   */
  public static <T> SavedIndex<T> build(
      RecordStream stream, DataType<T> type, IndexBuilder<T> builder, Map<String, String> notes)
      throws IOException {
    Dataset<T> data = stream.batch().as(type);
    IndexSettings settings = settingsOf(stream, type, notes);
    Set<String> ids = new HashSet<>();
    for (int object = 0; data.hasIds() && object < data.size(); object++) {
      int record = data.recordOf(object);
      if (!ids.add(data.id(record))) {
        throw taken(data.place(record), data.id(record));
      }
    }
    Index<T> index;
    try {
      index =
          builder
              .codec(Codec.of(type))
              .build(
                  data.objects(),
                  object -> IndexEntries.keyOf(data, object, 0, object),
                  object -> IndexEntries.cellsOf(data, object),
                  null);
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    }
    List<ColumnType> labels = new ArrayList<>(data.keptTypes());
    labels.addFirst(data.idType());
    index.setNotes(settings.notes(type, stream.nextNumber(), labels));
    return SavedIndex.of(data.name(), type, index);
  }

  /** Returns the settings of a new index, before it has any record. */
  static IndexSettings settingsOf(RecordStream stream, DataType<?> type, Map<String, String> notes)
      throws InputException {
    Map<String, String> all = new HashMap<>(notes);
    all.putAll(stream.notes());
    IndexSettings settings = new IndexSettings(type, 0, all);
    if (settings.keptNames().isEmpty() && !settings.keep().isEmpty()) {
      throw new InputException(stream.batch().name(), "it is empty, so it has no columns to keep");
    }
    return settings;
  }

  /** Adds records, as {@link IndexFolder#add} describes. */
  public Tally add(Source source, DataReader reader, boolean replacing) throws IOException {
    if (saved.type() == DataType.DISTANCES) {
      throw new InputException(
          saved.name(), "a distance matrix cannot grow; build a new index of the whole matrix");
    }
    if (replacing && saved.settings().fragments() > 0) {
      throw new InputException(
          saved.name(), "it holds fragments, which `replace` cannot tell apart; remove them by id");
    }
    saved.settings().applyTo(reader);
    try (RecordStream stream =
        RecordStream.ofNew(
            source, reader, saved.type(), List.of(), saved.settings().nextNumber())) {
      checkColumns(stream.batch(), reader.idColumn(), replacing);
      for (VectorType<?> wider; (wider = take(stream, saved, replacing)) != null; ) {
        widen(wider);
      }
      return stream.tally();
    }
  }

  private void checkColumns(Dataset<?> added, @Nullable String id, boolean replacing)
      throws InputException {
    if (added.records() == 0) {
      return;
    } else if (id != null && !added.hasIds()) {
      String whose = id.equals(saved.settings().id()) ? "the index's" : "the";
      throw new InputException(
          added.name(), "it lacks " + whose + " column of ids, " + InputErrors.quote(id));
    } else if (replacing && !added.hasIds()) {
      throw new InputException(
          added.name(), "`replace` needs the records' ids; name their column with `id`");
    } else if (added.keptNames().size() != saved.keptNames().size()) {
      throw new InputException(
          added.name(),
          "it must have the columns that the index keeps: " + String.join(", ", saved.keptNames()));
    }
  }

  private static <T> @Nullable VectorType<?> take(
      RecordStream stream, SavedIndex<T> saved, boolean replacing) throws IOException {
    return take(stream, saved, saved.sample(), replacing);
  }

  /** Adds what is left of the stream, or stops and returns the wider type that the rest needs. */
  static <T> @Nullable VectorType<?> take(
      RecordStream stream, SavedIndex<T> saved, Dataset<T> sample, boolean replacing)
      throws IOException {
    Index<T> index = saved.index();
    long before = stream.objectsBefore();
    long firstId = index.info().nextId();
    IndexEntries<T> entries = new IndexEntries<>(stream, sample, firstId, replacing);
    try {
      var _ = replacing ? index.replaceEntries(entries) : index.addEntries(entries);
    } catch (DuplicateKeyException e) {
      String place = stream.place(before + e.position());
      throw replacing
          ? new InputException(
              place, "the id " + InputErrors.quote(e.key()) + " comes twice. Nothing was added")
          : taken(place, e.key());
    } catch (InvalidObjectException e) {
      throw new InputException(
          stream.place(e.position() < 0 ? -1 : before + e.position()), "the record " + e.reason());
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    index.removeAll(
        entries.emptied.stream()
            .flatMapToLong(id -> index.idOf(id).stream())
            .filter(id -> id < firstId)
            .toArray());
    List<ColumnType> labels = entries.labelTypes(saved.settings().labelTypes(), firstId > 0);
    // Numbers that records have brought as their ids are not given out again.
    boolean numbered = firstId > 0 && saved.settings().id() == null;
    long next = Math.max(stream.nextNumber(), numbered ? entries.numbersTaken() : 0);
    index.setNotes(saved.settings().notes(saved.type(), next, labels));
    return entries.wider();
  }

  private static InputException taken(String place, String id) {
    return new InputException(
        place,
        ("the id " + InputErrors.quote(id) + " is already taken, and ids in an index")
            + " are unique. Nothing was added");
  }

  /** Indexes the vectors anew, as a type that holds them all. */
  public void widen(VectorType<?> type) {
    widen(saved, type);
  }

  private <T, U> void widen(SavedIndex<T> narrow, VectorType<U> type) {
    VectorType<T> from = (VectorType<T>) narrow.type();
    IndexBuilder<U> builder = Objects.requireNonNull(builders).of(type).codec(Codec.of(type));
    IndexSettings settings = narrow.settings();
    try (Index<T> old = narrow.index()) {
      long[] ids = old.ids().toArray();
      LongFunction<Entry<U>> widened =
          id -> {
            Entry<T> entry = old.entry(id).orElseThrow();
            return new Entry<>(
                type.fromDoubles(from.toDoubles(entry.item())), entry.key(), entry.cells());
          };
      Index<U> index =
          inMemory
              ? builder.build(
                  itemsOf(ids, widened),
                  place -> narrow.idOf(ids[place]),
                  place -> old.cellsOf(ids[place]),
                  old)
              : builder.replace(old);
      saved = new SavedIndex<>(narrow.name(), type, index, settings);
      if (!inMemory) {
        // A writer takes a segment at a time, so the index may be larger than memory.
        index.addEntries(Arrays.stream(ids).mapToObj(widened).iterator());
      }
      index.setNotes(settings.notes(type, settings.nextNumber(), settings.labelTypes()));
    }
  }

  private static <T> List<T> itemsOf(long[] ids, LongFunction<Entry<T>> entries) {
    return new CompactList<>() {
      @Override
      public T get(int place) {
        return entries.apply(ids[place]).item();
      }

      @Override
      public int size() {
        return ids.length;
      }
    };
  }

  /** Removes records, as {@link IndexFolder#remove} describes. */
  public Tally remove(List<String> ids) throws InputException {
    long[] found = new long[ids.size()];
    int count = 0;
    for (String id : ids) {
      OptionalLong known = saved.index().idOf(id);
      if (known.isEmpty()) {
        throw new InputException(
            saved.name(),
            "no record has the id " + InputErrors.quote(id) + ". Nothing was removed");
      }
      found[count++] = known.getAsLong();
    }
    return new Tally(saved.name(), saved.index().removeAll(found), 0, 0, 0);
  }

  /** {@linkplain Index#compact Compacts} the index. */
  public Tally compact() {
    saved.index().compact();
    return new Tally(saved.name(), saved.size(), 0, 0, 0);
  }
}
