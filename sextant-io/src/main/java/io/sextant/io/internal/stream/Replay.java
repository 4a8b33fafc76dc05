package io.sextant.io.internal.stream;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sextant.io.InputException;
import io.sextant.io.Source;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A source that gives the same bytes each time that it is opened. */
public sealed interface Replay extends Closeable {
  static Replay of(Source source) throws IOException {
    Path file = source.file();
    // On some systems, opening /dev/stdin again goes on from where the last reader stopped.
    return file != null
            && (Files.isRegularFile(file) || Files.isDirectory(file))
            && !isDescriptor(file)
        ? new Reopened(source, file, FileVersion.of(file))
        : Spooled.of(source);
  }

  /** Says whether {@code path} names a stream that is already open. */
  static boolean isDescriptor(Path path) {
    return path.toString().startsWith("/dev/std") || path.toString().startsWith("/dev/fd/");
  }

  /** Returns a source that may be opened once. */
  Source source() throws IOException;

  default void checkUnchanged() throws IOException {}

  @Override
  default void close() throws IOException {}

  record FileVersion(long size, String modified, String identity) {
    /** Returns the version of a file, or of each part in a folder. */
    static List<FileVersion> of(Path path) throws IOException {
      List<FileVersion> versions = new ArrayList<>();
      for (Path file :
          Files.isDirectory(path)
              ? PartFile.in(path).stream().map(PartFile::file).toList()
              : List.of(path)) {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        versions.add(
            new FileVersion(
                now.size(), now.lastModifiedTime().toString(), String.valueOf(now.fileKey())));
      }
      return versions;
    }
  }

  record Reopened(Source source, Path file, List<FileVersion> first) implements Replay {
    @Override
    public void checkUnchanged() throws IOException {
      if (!Files.exists(file) || !FileVersion.of(file).equals(first)) {
        throw new InputException(file.toString(), "it changed while it was read; run this again");
      }
    }
  }

  /** On Unix the spool has no name once it is open, so even a killed process leaves nothing. */
  record Spooled(String name, FileChannel spool) implements Replay {
    static Spooled of(Source source) throws IOException {
      try (InputStream in = source.open()) {
        return new Spooled(source.name(), spool(source.name(), in));
      }
    }

    /** Returns a private copy of the rest of {@code in}, which is gone once it is closed. */
    static FileChannel spool(String name, InputStream in) throws IOException {
      FileChannel spool = null;
      try {
        spool =
            FileChannel.open(Files.createTempFile("sextant-", ""), READ, WRITE, DELETE_ON_CLOSE);
        in.transferTo(Channels.newOutputStream(spool));
        return spool.position(0);
      } catch (IOException e) {
        if (spool != null) {
          spool.close();
        }
        throw refusal(name, e);
      }
    }

    /** Words a failure to make a copy. One at the input's early end is not the copy's fault. */
    private static IOException refusal(String name, IOException fault) {
      if (fault instanceof EOFException || fault instanceof InputException) {
        return fault;
      }
      return new InputException(
          name,
          ("cannot keep a copy in " + System.getProperty("java.io.tmpdir"))
              + (" (" + fault.getMessage() + "). Save it as a plain file, and name that"));
    }

    @Override
    public Source source() throws IOException {
      return Source.of(
          name, CloseShieldInputStream.wrap(Channels.newInputStream(spool.position(0))));
    }

    @Override
    public void close() throws IOException {
      spool.close();
    }
  }
}
