package io.sextant.internal.index.persist;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.FileRef;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.saved.MetricWeights;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.internal.search.Removed;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.disk.Uninterruptible;
import io.sextant.internal.text.Cleaning;
import io.sextant.metric.Metric;
import io.sextant.storage.IndexException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes an index's snapshots to its folder, and reads them back. */
public final class SnapshotFiles<T> implements Closeable {
  /** An index's folder, and its last commit. */
  public record Opened<T>(SnapshotFiles<T> files, Snapshot<T> snapshot) {}

  public final Path folder;
  public final IndexConfig<T> config;
  private final StoreFormat<T> stores;
  private final SegmentFormat<T> format;

  /** Null for a reader, and once a successor has taken it. */
  private @Nullable FolderWriter writer;

  /** The first file number of this index. A commit below it belongs to a replaced index. */
  private final long firstFile;

  // For a reader: the commit that it last loaded, and that commit's embedding.
  private Optional<IndexFile.Stamp> version = Optional.empty();
  private @Nullable FileRef embeddingRead;

  SnapshotFiles(
      Path folder, IndexConfig<T> config, StoreFormat<T> stores, @Nullable FolderWriter writer) {
    this.folder = folder;
    firstFile = writer == null ? 0 : writer.nextFile();
    this.config = config;
    this.writer = writer;
    this.stores = stores;
    format = new SegmentFormat<>(config, stores);
  }

  public static <T> SnapshotFiles<T> create(
      Path folder, IndexConfig<T> config, StorageConfig<T> storage) throws IOException {
    StoreFormat<T> stores = new StoreFormat<>(config.metric(), storage.codec());
    return new SnapshotFiles<>(
        folder,
        config,
        stores,
        Uninterruptible.call(() -> FolderWriter.create(storage.disk(), folder)));
  }

  /** Opens an index under its saved settings, with the rest of {@code given}. */
  public static <T> Opened<T> open(
      Path folder, IndexConfig<T> given, StorageConfig<T> storage, boolean writing)
      throws IOException {
    // The lock comes first, or another writer could replace the index after it has been checked.
    FolderWriter writer = writing ? FolderWriter.open(storage.disk(), folder) : null;
    try {
      CommitPoint.MappedCommit mapped = CommitPoint.mapLatest(folder, Set.of());
      CommitPoint commit = mapped.commit();
      Metric<T> metric = SavedMetrics.asSaved(given.metric(), commit.metric());
      StoreFormat<T> stores = new StoreFormat<>(metric, storage.codec());
      FileRef model = commit.embedding();
      if (writing
          || model != null
          || stores.identity().differenceFrom(commit.metric().widened()).isPresent()) {
        requireSameMetric(folder, stores.identity(), commit.metric());
      }
      ContractiveEmbedding<T> embedding =
          model == null ? null : mapped.read(model, in -> EmbeddingFormat.open(in, given, stores));
      IndexConfig<T> config = given.withMetric(metric).like(embedding, commit.settings());
      SnapshotFiles<T> files = new SnapshotFiles<>(folder, config, stores, writer);
      files.embeddingRead = model;
      return new Opened<>(files, files.load(mapped, null));
    } catch (IOException | RuntimeException | Error failure) {
      if (writer != null) {
        writer.unlock();
      }
      throw failure;
    }
  }

  /** Hands the folder and its lock to another index. */
  public <U> SnapshotFiles<U> successor(IndexConfig<U> next, StorageConfig<U> storage) {
    SnapshotFiles<U> successor =
        new SnapshotFiles<>(
            folder, next, new StoreFormat<>(next.metric(), storage.codec()), writer());
    writer = null;
    return successor;
  }

  public boolean isWritable() {
    return writer != null;
  }

  private FolderWriter writer() {
    return Objects.requireNonNull(writer);
  }

  /** Returns whether this index has been committed. A commit that threw may have taken effect. */
  public boolean hasCommit() throws IOException {
    return CommitPoint.existsIn(folder) && CommitPoint.read(folder).nextFile() > firstFile;
  }

  /** Maps a writer's last commit. */
  public Snapshot<T> load() throws IOException {
    writer().requireUnchanged();
    return Uninterruptible.call(() -> load(CommitPoint.mapLatest(folder, Set.of()), null));
  }

  /**
   * Maps a reader's last commit, unless it has that already. Segments that are still in it are
   * kept, with what searches have built for them.
   */
  public Optional<Snapshot<T>> loadIfChanged(Snapshot<T> present) throws IOException {
    if (version.equals(LockedFolder.versionOf(folder))) {
      return Optional.empty();
    }
    CommitPoint.MappedCommit mapped =
        CommitPoint.mapLatest(folder, segmentsByFile(present).keySet());
    CommitPoint commit = mapped.commit();
    Identity own = stores.under(metricOf(commit, present)).identity();
    if (own.differenceFrom(commit.metric().widened()).isPresent()) {
      requireSameMetric(folder, own, commit.metric());
    }
    if (!Objects.equals(embeddingRead, commit.embedding())
        || !Cleaning.ofSaved(commit.notes()).equals(Cleaning.ofSaved(present.notes()))) {
      throw new IndexException(
          folder, IndexException.Problem.CHANGED, "it now holds another index; open it again.");
    }
    return Optional.of(load(mapped, present));
  }

  private static <T> Map<FileRef, SegmentIds<T>> segmentsByFile(@Nullable Snapshot<T> snapshot) {
    Map<FileRef, SegmentIds<T>> segments = new HashMap<>();
    for (LiveSegment<T> live :
        snapshot == null ? List.<LiveSegment<T>>of() : snapshot.liveSegments()) {
      if (live.file() != null) {
        segments.put(live.file(), live.segmentIds());
      }
    }
    return segments;
  }

  /** New weights come only with new segments. */
  private Metric<T> metricOf(CommitPoint commit, @Nullable Snapshot<T> present) {
    return present != null && commit.files().stream().anyMatch(segmentsByFile(present)::containsKey)
        ? present.metric()
        : MetricWeights.asIn(commit.metric(), config.metric());
  }

  private Snapshot<T> load(CommitPoint.MappedCommit mapped, @Nullable Snapshot<T> present)
      throws IOException {
    CommitPoint commit = mapped.commit();
    List<LiveSegment<T>> liveSegments = new ArrayList<>();
    Map<FileRef, SegmentIds<T>> known = segmentsByFile(present);
    Metric<T> metric = metricOf(commit, present);
    for (CommitPoint.Listed listed : commit.segments()) {
      SegmentIds<T> kept = known.get(listed.file());
      SegmentIds<T> segmentIds =
          kept != null ? kept : mapped.read(listed.file(), format.under(metric)::openWithIds);
      FileRef marks = listed.marks();
      Removed removed =
          marks == null ? null : mapped.read(marks, in -> SegmentFormat.openMarks(segmentIds, in));
      liveSegments.add(new LiveSegment<>(segmentIds, removed, listed.file(), marks));
    }
    version = Optional.of(mapped.version());
    if (writer != null) {
      writer.numberFrom(commit.nextFile());
    }
    return new Snapshot<>(liveSegments, commit.nextId(), commit.notes(), metric);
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
  public Snapshot<T> flush(Snapshot<T> snapshot, Predicate<LiveSegment<T>> due) throws IOException {
    List<LiveSegment<T>> liveSegments = new ArrayList<>();
    for (LiveSegment<T> live : snapshot.liveSegments()) {
      if (live.file() == null && due.test(live)) {
        FileRef file =
            writer().write(FileRef.Kind.SEGMENT, out -> format.saveWithIds(live.segmentIds(), out));
        liveSegments.add(
            new LiveSegment<>(
                file.openIn(folder).read(format.under(snapshot.metric())::openWithIds),
                live.removed(),
                file,
                null));
      } else {
        liveSegments.add(live);
      }
    }
    return snapshot.with(liveSegments);
  }

  /** Commits a snapshot, and returns it with its segments mapped from their files. */
  public Snapshot<T> commit(Snapshot<T> snapshot) throws IOException {
    return Uninterruptible.call(() -> tryCommit(snapshot));
  }

  private Snapshot<T> tryCommit(Snapshot<T> snapshot) throws IOException {
    List<LiveSegment<T>> liveSegments = new ArrayList<>();
    List<CommitPoint.Listed> listed = new ArrayList<>();
    for (LiveSegment<T> live : flush(snapshot, _ -> true).liveSegments()) {
      Removed removed = live.removed();
      FileRef marks = live.marksFile();
      if (removed != null && marks == null) {
        marks = writer().write(FileRef.Kind.MARKS, out -> SegmentFormat.saveMarks(removed, out));
      }
      liveSegments.add(new LiveSegment<>(live.segmentIds(), removed, live.file(), marks));
      listed.add(new CommitPoint.Listed(Objects.requireNonNull(live.file()), marks));
    }
    FileRef embedding = embeddingFile();
    writer()
        .commit(nextFile ->
            new CommitPoint(
                stores.under(snapshot.metric()).identity(),
                config.settings(),
                snapshot.notes(),
                snapshot.nextId(),
                nextFile,
                listed,
                embedding));
    return snapshot.with(liveSegments);
  }

  /** The first commit writes the embedding, which never changes. */
  private @Nullable FileRef embeddingFile() throws IOException {
    ContractiveEmbedding<T> embedding = config.embedding();
    if (embedding == null) {
      return null;
    }
    return hasCommit()
        ? CommitPoint.read(folder).embedding()
        : writer()
            .write(FileRef.Kind.EMBEDDING, out -> EmbeddingFormat.save(embedding, stores, out));
  }

  /** Deletes the files that neither the last commit nor {@code current} needs. */
  public void sweep(Snapshot<T> current, boolean discarding) {
    writer()
        .sweep(
            current.liveSegments().stream()
                .flatMap(live ->
                    Stream.concat(
                        Stream.ofNullable(live.file()), Stream.ofNullable(live.marksFile())))
                .map(FileRef::name)
                .collect(Collectors.toSet()),
            discarding);
  }

  @Override
  public void close() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }
}
