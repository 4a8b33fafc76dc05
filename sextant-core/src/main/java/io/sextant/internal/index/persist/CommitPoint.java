package io.sextant.internal.index.persist;

import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.segment.FileRef;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Refusals;
import io.sextant.internal.storage.Saver;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The file that says what a saved index is. Replacing it is what commits.
 *
 * @param nextFile above the number of every file that was ever committed, so that a slow reader
 *     never meets a new file under an old name
 */
public record CommitPoint(
    Identity metric,
    BuildSettings settings,
    Map<String, String> notes,
    long nextId,
    long nextFile,
    List<Listed> segments,
    @Nullable FileRef embedding) {
  static final String NAME = "commit.sxt";

  /** One segment's files. */
  record Listed(FileRef file, @Nullable FileRef marks) {}

  /** A commit and its files by name, which stay readable whatever a writer does next. */
  record MappedCommit(CommitPoint commit, IndexFile.Stamp version, Map<String, IndexFile> files) {
    <R> R read(FileRef file, Function<Loader, R> reader) throws IOException {
      return Objects.requireNonNull(files.get(file.name())).read(reader);
    }
  }

  public static boolean existsIn(Path folder) {
    return Files.exists(folder.resolve(NAME), LinkOption.NOFOLLOW_LINKS);
  }

  public static CommitPoint read(Path folder) throws IOException {
    return fileIn(folder).read(CommitPoint::open);
  }

  private static IndexFile fileIn(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      throw new NoSuchFileException(folder.toString(), null, "there is no such index");
    } else if (!Files.isDirectory(folder) || Files.notExists(folder.resolve(NAME))) {
      throw new IndexException(
          folder,
          IndexException.Problem.NOT_AN_INDEX,
          "not a Sextant index, which is a folder with a file " + NAME + ".");
    }
    IndexFile file = IndexFile.open(folder.resolve(NAME), FileRef.Kind.COMMIT.code);
    file.verify();
    return file;
  }

  /**
   * Maps the last commit's files, and tries again if a writer has meanwhile made another. Mapping
   * is quick, which leaves a writer little time to delete one.
   *
   * @param known the files that need not be mapped
   */
  static MappedCommit mapLatest(Path folder, Set<FileRef> known) throws IOException {
    for (IndexFile point = fileIn(folder); ; ) {
      CommitPoint commit = point.read(CommitPoint::open);
      try {
        Map<String, IndexFile> files = new LinkedHashMap<>();
        for (FileRef file : commit.files()) {
          if (!known.contains(file)) {
            files.put(file.name(), file.openIn(folder));
          }
        }
        return new MappedCommit(commit, point.stamp(), files);
      } catch (NoSuchFileException gone) {
        IndexFile later = fileIn(folder);
        if (later.stamp().equals(point.stamp())) {
          throw Refusals.corrupt(Path.of(gone.getFile()), "the file is missing");
        }
        point = later;
      }
    }
  }

  /** Checks every byte of the last commit's files. */
  public static void verify(Path folder) throws IOException {
    for (IndexFile file : mapLatest(folder, Set.of()).files.values()) {
      file.verify();
    }
  }

  List<FileRef> files() {
    List<FileRef> files = new ArrayList<>();
    for (Listed listed : segments) {
      files.add(listed.file);
      if (listed.marks != null) {
        files.add(listed.marks);
      }
    }
    if (embedding != null) {
      files.add(embedding);
    }
    return files;
  }

  void save(Saver out) {
    metric.save(out);
    SavedSettings.save(settings, out);
    out.writeInt(notes.size());
    notes.forEach((name, text) -> {
      out.writeString(name);
      out.writeString(text);
    });
    out.writeLong(nextId);
    out.writeLong(nextFile);
    out.writeInt(segments.size());
    for (Listed listed : segments) {
      listed.file.save(out);
      out.writeBoolean(listed.marks != null);
      if (listed.marks != null) {
        listed.marks.save(out);
      }
    }
    out.writeBoolean(embedding != null);
    if (embedding != null) {
      embedding.save(out);
    }
  }

  private static CommitPoint open(Loader in) {
    Identity metric = Identity.open(in);
    BuildSettings settings = SavedSettings.open(in);
    Map<String, String> notes = new TreeMap<>();
    for (int left = in.readCount(); left > 0; left--) {
      notes.put(in.readString(), in.readString());
    }
    long nextId = in.readLong();
    long nextFile = in.readLong();
    List<Listed> segments = new ArrayList<>();
    for (int left = in.readCount(); left > 0; left--) {
      FileRef file = FileRef.open(FileRef.Kind.SEGMENT, in);
      segments.add(
          new Listed(file, in.readBoolean() ? FileRef.open(FileRef.Kind.MARKS, in) : null));
    }
    in.require(!segments.isEmpty(), "it lists no segment");
    return new CommitPoint(
        metric,
        settings,
        Collections.unmodifiableMap(notes),
        nextId,
        nextFile,
        List.copyOf(segments),
        in.readBoolean() ? FileRef.open(FileRef.Kind.EMBEDDING, in) : null);
  }
}
