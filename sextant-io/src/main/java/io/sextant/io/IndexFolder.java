package io.sextant.io;

import io.sextant.DuplicateKeyException;
import io.sextant.Entry;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Statistics;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds and changes a {@link SavedIndex}. Each call is the index's one writer while it runs, and
 * commits all of its change or, if it throws, none.
 */
public final class IndexFolder {
  /** Gives the index's metric, and the execution, for whichever type its objects have. */
  public interface Builders {
    /** Returns a new builder for objects of {@code type}. */
    <T> IndexBuilder<T> of(DataType<T> type);
  }

  /**
   * What a change left, and what it took.
   *
   * @param records those that were added, removed or compacted
   */
  public record Change(Tally records, Statistics statistics) {}

  private interface Edit {
    Change apply(SavedIndex<?> saved) throws IOException;
  }

  private final Path folder;
  private final Builders builders;

  /** Prepares to change the index in {@code folder}. */
  public IndexFolder(Path folder, Builders builders) {
    this.folder = folder;
    this.builders = builders;
  }

  /**
   * Builds an index in a folder that is new or empty, a segment at a time.
   *
   * @param notes are saved beside the index's own; the table layer keeps its metric in them
   */
  public static <T> Change build(
      Path folder,
      RecordStream stream,
      DataType<T> type,
      IndexBuilder<T> builder,
      Map<String, String> notes)
      throws IOException {
    Dataset<T> sample = stream.batch().as(type);
    Map<String, String> all = new HashMap<>(notes);
    all.putAll(stream.notes());
    IndexSettings settings = new IndexSettings(type, 0, all);
    if (settings.keptNames().isEmpty() && !settings.keep().isEmpty()) {
      throw new InputException(sample.name(), "it is empty, so it has no columns to keep");
    }
    boolean isNew = Files.notExists(folder);
    SavedIndex<T> saved =
        new SavedIndex<>(folder, type, builder.codec(Codec.of(type)).create(folder), settings);
    try {
      return edit(
          saved,
          _ -> {
            if (take(stream, saved, sample) != null) {
              throw new InputException(sample.name(), "its numbers do not all fit in " + type);
            }
            return commit(saved, stream.tally());
          });
    } catch (InputException | CancellationException e) {
      if (isNew) {
        removeIfUnstarted(folder);
      }
      throw e;
    }
  }

  /** Removes the folder of a build that was given up, which holds only empty marker files. */
  public static void removeIfUnstarted(Path folder) {
    File[] left = folder.toFile().listFiles();
    if (left != null && Stream.of(left).allMatch(file -> file.isFile() && file.length() == 0)) {
      Stream.of(left).forEach(File::delete);
      folder.toFile().delete();
    }
  }

  /**
   * Adds a file's records. Those without ids go on with the numbering. Vectors that need a wider
   * type have the whole index written anew in it.
   *
   * @param reader says what is particular to the file, and is given the index's settings
   * @throws InputException also if an id is taken
   */
  public Change add(Source source, DataReader reader) throws IOException {
    return change(saved -> {
      if (saved.type() == DataType.DISTANCES) {
        throw new InputException(
            saved.name(), "a distance matrix cannot grow; build a new index of the whole matrix");
      }
      saved.settings().applyTo(reader);
      try (RecordStream stream =
          RecordStream.ofNew(
              source, reader, saved.type(), List.of(), saved.settings().nextNumber())) {
        checkColumns(stream.batch(), saved.settings());
        return add(stream, saved);
      }
    });
  }

  private <T> Change add(RecordStream stream, SavedIndex<T> saved) throws IOException {
    VectorType<?> wider = take(stream, saved, saved.sample());
    return wider == null ? commit(saved, stream.tally()) : widen(stream, saved, wider);
  }

  /** Writes the index's vectors anew as a type that also holds the rest of the stream. */
  private <T, U> Change widen(RecordStream stream, SavedIndex<T> narrow, VectorType<U> type)
      throws IOException {
    VectorType<T> from = (VectorType<T>) narrow.type();
    Index<T> old = narrow.index();
    Index<U> index = builders.of(type).codec(Codec.of(type)).replace(old);
    return edit(
        new SavedIndex<>(folder, type, index, narrow.settings()),
        wide -> {
          index.addEntries(
              old.ids()
                  .mapToObj(id -> widened(old.entry(id).orElseThrow(), from, type))
                  .iterator());
          return add(stream, wide);
        });
  }

  private static <T, U> Entry<U> widened(Entry<T> entry, VectorType<T> from, VectorType<U> to) {
    return new Entry<>(to.fromDoubles(from.toDoubles(entry.item())), entry.key(), entry.cells());
  }

  private static void checkColumns(Dataset<?> added, IndexSettings saved) throws InputException {
    String id = saved.id();
    if (added.records() > 0 && id != null && !added.hasIds()) {
      throw new InputException(
          added.name(), "it lacks the index's column of ids, " + InputErrors.quote(id));
    } else if (added.records() > 0 && added.keptNames().size() != saved.keptNames().size()) {
      throw new InputException(
          added.name(),
          "it must have the columns that the index keeps: " + String.join(", ", saved.keptNames()));
    }
  }

  /** Adds what is left of the stream, or stops and returns the wider type that the rest needs. */
  private static <T> @Nullable VectorType<?> take(
      RecordStream stream, SavedIndex<T> saved, Dataset<T> sample) throws IOException {
    Index<T> index = saved.index();
    long before = stream.objectsBefore();
    long firstId = index.info().nextId();
    IndexEntries<T> entries = new IndexEntries<>(stream, sample, firstId);
    try {
      index.addEntries(entries);
    } catch (DuplicateKeyException e) {
      throw new InputException(
          stream.place(before + e.position()),
          ("the id " + InputErrors.quote(e.key()) + " is already taken, and ids in an index")
              + " are unique. Nothing was added");
    } catch (InvalidObjectException e) {
      throw new InputException(
          stream.place(e.position() < 0 ? -1 : before + e.position()), "the record " + e.reason());
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    List<ColumnType> labels = entries.labelTypes(saved.settings().labelTypes(), firstId > 0);
    index.setNotes(saved.settings().notes(saved.type(), stream.nextNumber(), labels));
    return entries.wider();
  }

  /**
   * Removes the records with these ids. Their numbers are never used again.
   *
   * @throws InputException if the index lacks one
   */
  public Change remove(List<String> ids) throws IOException {
    return change(saved -> {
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
      return commit(saved, new Tally(saved.name(), saved.index().removeAll(found), 0, 0, 0));
    });
  }

  /** {@linkplain Index#compact Compacts} the index. */
  public Change compact() throws IOException {
    return change(saved -> {
      saved.index().compact();
      return commit(saved, new Tally(saved.name(), saved.size(), 0, 0, 0));
    });
  }

  private Change change(Edit edit) throws IOException {
    return edit(openForWriting(IndexSettings.of(folder).type()), edit);
  }

  private <T> SavedIndex<T> openForWriting(DataType<T> type) throws IOException {
    return SavedIndex.of(
        folder, type, builders.of(type).codec(Codec.of(type)).openForWriting(folder));
  }

  /** Runs an edit, closes the index, and undoes whatever the edit did not commit. */
  private static Change edit(SavedIndex<?> saved, Edit edit) throws IOException {
    try (Index<?> index = saved.index()) {
      try {
        return edit.apply(saved);
      } catch (IOException | RuntimeException | Error failure) {
        try {
          index.rollback(); // Closing would commit half a change.
        } catch (RuntimeException second) {
          failure.addSuppressed(second);
        }
        throw failure;
      }
    }
  }

  private static Change commit(SavedIndex<?> saved, Tally records) throws IOException {
    saved.index().commit();
    return new Change(records, saved.index().statistics());
  }
}
