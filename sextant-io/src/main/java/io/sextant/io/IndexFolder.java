package io.sextant.io;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Statistics;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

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
    Tally apply(IndexEditor editor) throws IOException;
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
    IndexSettings settings = IndexEditor.settingsOf(stream, type, notes);
    boolean isNew = Files.notExists(folder);
    SavedIndex<T> saved =
        new SavedIndex<>(
            folder.toString(), type, builder.codec(Codec.of(type)).create(folder), settings);
    try {
      return commit(
          new IndexEditor(saved, null, false),
          _ -> {
            if (IndexEditor.take(stream, saved, sample, false) != null) {
              throw new InputException(sample.name(), "its numbers do not all fit in " + type);
            }
            return stream.tally();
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
   * @param replacing whether a record takes the place of the one that has its id. A record with
   *     nothing to compare then only removes it.
   * @throws InputException also if an id is taken
   */
  public Change add(Source source, DataReader reader, boolean replacing) throws IOException {
    return change(editor -> editor.add(source, reader, replacing));
  }

  /**
   * Removes the records with these ids. Their numbers are never used again.
   *
   * @throws InputException if the index lacks one
   */
  public Change remove(List<String> ids) throws IOException {
    return change(editor -> editor.remove(ids));
  }

  /** {@linkplain Index#compact Compacts} the index. */
  public Change compact() throws IOException {
    return change(IndexEditor::compact);
  }

  private Change change(Edit edit) throws IOException {
    SavedIndex<?> saved = openForWriting(IndexSettings.of(folder).type());
    return commit(new IndexEditor(saved, builders, false), edit);
  }

  private <T> SavedIndex<T> openForWriting(DataType<T> type) throws IOException {
    return SavedIndex.of(
        folder.toString(), type, builders.of(type).codec(Codec.of(type)).openForWriting(folder));
  }

  /** Runs an edit, commits it or else undoes it, and closes the index. */
  private static Change commit(IndexEditor editor, Edit edit) throws IOException {
    // An edit may put another index in the editor.
    try (Closeable _ = () -> editor.index().close()) {
      try {
        Tally records = edit.apply(editor);
        editor.index().index().commit();
        return new Change(records, editor.index().index().statistics());
      } catch (IOException | RuntimeException | Error failure) {
        try {
          editor.index().index().rollback(); // Closing would commit half a change.
        } catch (RuntimeException second) {
          failure.addSuppressed(second);
        }
        throw failure;
      }
    }
  }
}
