package io.sextant.internal.index;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.Removed;
import io.sextant.internal.storage.IndexFile;
import io.sextant.storage.IndexException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves an index's snapshots to its folder and back. */
final class Archive<T> implements Closeable {
  final Path folder;
  final Recipe<T> recipe;
  private final StoreFormat<T> stores;
  private final SliceFormat<T> format;

  /** Null for a reader, and once a successor has taken it. */
  private @Nullable FolderWriter writer;

  private Archive(
      Path folder, Recipe<T> recipe, StoreFormat<T> stores, @Nullable FolderWriter writer) {
    this.folder = folder;
    this.recipe = recipe;
    this.writer = writer;
    this.stores = stores;
    format = new SliceFormat<>(new SegmentFormat<>(recipe, stores));
  }

  static <T> Archive<T> create(Path folder, Recipe<T> recipe, Saving<T> saving) throws IOException {
    StoreFormat<T> stores = new StoreFormat<>(recipe.metric(), saving.codec());
    return new Archive<>(folder, recipe, stores, FolderWriter.create(saving.disk(), folder));
  }

  /** Opens an index under its saved settings, with the rest of {@code given}. */
  static <T> Archive<T> open(Path folder, Recipe<T> given, Saving<T> saving, boolean writing)
      throws IOException {
    CommitPoint commit = CommitPoint.read(folder);
    StoreFormat<T> stores = new StoreFormat<>(given.metric(), saving.codec());
    Identity widened = commit.metric().widened();
    if (writing
        || commit.embedding() != null
        || stores.identity().differenceFrom(widened).isPresent()) {
      requireSameMetric(folder, stores.identity(), commit.metric());
    }
    ContractiveEmbedding<T> embedding = null;
    FileRef file = commit.embedding();
    if (file != null) {
      embedding =
          CommitPoint.withLatest(folder, _ -> file.openIn(folder))
              .read(in -> Optional.ofNullable(EmbeddingFormat.open(in, given, stores)))
              .orElse(null);
    }
    Recipe<T> recipe =
        new Recipe<>(given.metric(), embedding, commit.settings(), given.execution());
    return new Archive<>(
        folder, recipe, stores, writing ? FolderWriter.open(saving.disk(), folder) : null);
  }

  /** Hands the folder and its lock to another index. */
  <U> Archive<U> successor(Recipe<U> next, Saving<U> saving) {
    Archive<U> successor =
        new Archive<>(folder, next, new StoreFormat<>(next.metric(), saving.codec()), writer());
    writer = null;
    return successor;
  }

  boolean isWritable() {
    return writer != null;
  }

  private FolderWriter writer() {
    return Objects.requireNonNull(writer);
  }

  /** Maps the last commit. */
  Snapshot<T> load() throws IOException {
    return CommitPoint.withLatest(folder, this::load);
  }

  private Snapshot<T> load(CommitPoint commit) throws IOException {

    // Mapping is quick, and leaves a writer little time to delete a file before it is held.
    List<IndexFile> mapped = new ArrayList<>();
    for (FileRef file : commit.files()) {
      mapped.add(file.openIn(folder));
    }
    Iterator<IndexFile> files = mapped.iterator();
    List<Slice<T>> slices = new ArrayList<>();
    for (CommitPoint.Listed listed : commit.segments()) {
      Roster<T> roster = files.next().read(format::open);
      Removed removed =
          listed.marks() == null
              ? null
              : files.next().read(in -> SliceFormat.openMarks(roster, in));
      slices.add(new Slice<>(roster, removed, listed.file(), listed.marks()));
    }
    if (writer != null) {
      writer.numberFrom(commit.nextFile());
    }
    return new Snapshot<>(slices, commit.nextId(), commit.notes());
  }

  private static void requireSameMetric(Path folder, Identity identity, Identity saved)
      throws IndexException {
    Optional<String> difference = identity.differenceFrom(saved);
    if (difference.isPresent()) {
      boolean codecs =
          !saved.codec().isEmpty()
              && !identity.codec().isEmpty()
              && !saved.codec().equals(identity.codec());
      throw new IndexException(
          folder,
          codecs ? IndexException.Problem.OTHER_CODEC : IndexException.Problem.OTHER_METRIC,
          "the index cannot be opened this way: " + difference.get() + ".");
    }
  }

  /** Writes the unwritten segments that are {@code due}, and maps them in place of their memory. */
  Snapshot<T> shelve(Snapshot<T> snapshot, Predicate<Slice<T>> due) throws IOException {
    List<Slice<T>> slices = new ArrayList<>();
    for (Slice<T> slice : snapshot.slices()) {
      if (slice.file() == null && due.test(slice)) {
        FileRef file =
            writer().write(FileRef.Kind.SEGMENT, out -> format.save(slice.roster(), out));
        slices.add(
            new Slice<>(file.openIn(folder).read(format::open), slice.removed(), file, null));
      } else {
        slices.add(slice);
      }
    }
    return snapshot.with(slices);
  }

  /** Commits a snapshot, and returns it as it lies in its files. */
  Snapshot<T> commit(Snapshot<T> snapshot) throws IOException {
    List<Slice<T>> slices = new ArrayList<>();
    List<CommitPoint.Listed> listed = new ArrayList<>();
    for (Slice<T> slice : shelve(snapshot, _ -> true).slices()) {
      Removed removed = slice.removed();
      FileRef marks = slice.marksFile();
      if (removed != null && marks == null) {
        marks = writer().write(FileRef.Kind.MARKS, out -> SliceFormat.saveMarks(removed, out));
      }
      slices.add(new Slice<>(slice.roster(), removed, slice.file(), marks));
      listed.add(new CommitPoint.Listed(Objects.requireNonNull(slice.file()), marks));
    }
    FileRef embedding = embeddingFile();
    writer()
        .commit(nextFile ->
            new CommitPoint(
                stores.identity(),
                recipe.settings(),
                snapshot.notes(),
                snapshot.nextId(),
                nextFile,
                listed,
                embedding));
    return snapshot.with(slices);
  }

  /** The first commit writes the embedding, which never changes. */
  private @Nullable FileRef embeddingFile() throws IOException {
    if (recipe.embedding() == null) {
      return null;
    }
    return CommitPoint.existsIn(folder)
        ? CommitPoint.read(folder).embedding()
        : writer()
            .write(
                FileRef.Kind.EMBEDDING,
                out -> EmbeddingFormat.save(recipe.embedding(), stores, out));
  }

  /** Deletes the files that neither the last commit nor {@code current} needs. */
  void sweep(Snapshot<T> current) {
    writer()
        .sweep(
            current.slices().stream()
                .flatMap(slice ->
                    Stream.concat(
                        Stream.ofNullable(slice.file()), Stream.ofNullable(slice.marksFile()))));
  }

  @Override
  public void close() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }
}
