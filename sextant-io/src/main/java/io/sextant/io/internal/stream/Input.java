package io.sextant.io.internal.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sextant.io.Source;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An open, decompressed source. A format takes it as bytes, as text or as a file, and notes here
 * how to copy it.
 */
public final class Input implements Closeable {
  private static final int HEAD_CHARS = 1 << 14;
  private static final int HEAD_LINES = 8;

  private final Source source;
  private final List<PartFile> parts;
  private final String name;
  private final BufferedInputStream bytes;
  private final Charset encoding;
  private @Nullable Text text;
  private String delimiter = "";
  private @Nullable Copier copier;
  private final Deque<Closeable> held = new ArrayDeque<>();

  private record Text(String head, Reader whole) {}

  private Input(Source source, List<PartFile> parts, BufferedInputStream bytes, Charset encoding) {
    this.source = source;
    this.parts = parts;
    this.name = source.name();
    this.bytes = bytes;
    this.encoding = encoding;
  }

  public static Input open(Source source, Charset encoding) throws IOException {
    Path file = source.file();
    // A folder's first part shows the format, whose reader then finds the others.
    List<PartFile> parts = file != null && Files.isDirectory(file) ? PartFile.in(file) : List.of();
    InputStream raw = (parts.isEmpty() ? source : Source.of(parts.getFirst().file())).open();
    try {
      Input input = new Input(source, parts, Compression.decompress(raw), encoding);
      input.closing(raw);
      input.closing(input.bytes);
      return input;
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  public String name() {
    return name;
  }

  public BufferedInputStream bytes() {
    return bytes;
  }

  /**
   * Returns the bytes, none of which may have been read, for a format that seeks in them. The
   * channel closes with this input.
   */
  public FileChannel channel() throws IOException {
    Path file = plainFile();
    return closing(file == null ? Replay.Spooled.spool(name, bytes) : FileChannel.open(file));
  }

  /** Returns an empty private file, which is gone once this input is closed. */
  public FileChannel scratch() throws IOException {
    return closing(Replay.Spooled.spool(name, InputStream.nullInputStream()));
  }

  /** Returns the files of a source that is a folder of Parquet parts, or else none. */
  public List<PartFile> parts() {
    return parts;
  }

  /** Reads exactly {@code count} bytes. Memory is taken as they arrive. */
  public byte[] read(int count) throws IOException {
    byte[] read = bytes.readNBytes(count);
    if (read.length < count) {
      throw new EOFException();
    }
    return read;
  }

  /** Returns up to {@code count} bytes, each as a letter, without using them up. */
  public String peek(int count) throws IOException {
    return new String(Compression.peek(bytes, count), ISO_8859_1);
  }

  /** Says whether the bytes start with {@code magic}, a letter of which stands for a byte. */
  public boolean startsWith(String magic) throws IOException {
    return peek(magic.length()).equals(magic);
  }

  /** Returns the source's file if it is regular and not compressed. No byte may have been read. */
  public @Nullable Path plainFile() throws IOException {
    Path file = source.file();
    if (file == null || !Files.isRegularFile(file) || Replay.isDescriptor(file)) {
      return null;
    }
    try (InputStream stored = source.open()) {
      byte[] start = Compression.peek(bytes, Long.BYTES);
      return Arrays.equals(stored.readNBytes(Long.BYTES), start) ? file : null;
    }
  }

  /** Returns the size of the source's file, or 0 unless it can be {@linkplain #reopen reopened}. */
  public long storedBytes() throws IOException {
    Path file = source.file();
    return file == null || !Files.isRegularFile(file) || Replay.isDescriptor(file)
        ? 0
        : Files.size(file);
  }

  /** Returns the decompressed bytes once more, from the start. They close with this input. */
  public InputStream reopen() throws IOException {
    return closing(open(source, encoding)).bytes;
  }

  /** Has {@code resource} closed with this input, before those that came earlier. */
  public <C extends Closeable> C closing(C resource) {
    held.push(resource);
    return resource;
  }

  /** Closes what formats have opened, and then the source. */
  @Override
  public void close() throws IOException {
    Closeable last = held.poll();
    if (last != null) {
      try {
        last.close();
      } finally {
        close();
      }
    }
  }

  public Charset encoding() {
    return encoding;
  }

  /** Returns the delimiter that the text was split at, or the empty string. */
  public String delimiter() {
    return delimiter;
  }

  public void noteDelimiter(String delimiter) {
    this.delimiter = delimiter;
  }

  /** Returns the copier of a format that learns how to copy a file while it opens it. */
  public Optional<Copier> notedCopier() {
    return Optional.ofNullable(copier);
  }

  public void noteCopier(Copier copier) {
    this.copier = copier;
  }

  /** Returns all the text, the head included. */
  public Reader text() throws IOException {
    return decoded().whole();
  }

  /** Returns the first few whole lines, without using them up. */
  public String head() throws IOException {
    return decoded().head();
  }

  private Text decoded() throws IOException {
    if (text == null) {
      text = readHead(new CheckedText(name, bytes, encoding));
    }
    return text;
  }

  private static Text readHead(Reader in) throws IOException {
    StringBuilder start = new StringBuilder();
    char[] buffer = new char[HEAD_CHARS];
    int lines = 0;
    int end = 0;
    while (end < HEAD_CHARS || lines < HEAD_LINES) {
      int count = in.read(buffer);
      if (count < 0) {
        end = start.length();
        break;
      }
      for (int i = 0; i < count; i++) {
        if (buffer[i] == '\n' || buffer[i] == '\r') {
          lines++;
          end = start.length() + i + 1;
        }
      }
      start.append(buffer, 0, count);
    }
    PushbackReader whole = new PushbackReader(in, start.length() + 1);
    whole.unread(start.toString().toCharArray());
    return new Text(start.substring(0, end), whole);
  }
}
