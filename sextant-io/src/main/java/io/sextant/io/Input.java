package io.sextant.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * An open, decompressed source. A format takes it either as bytes or as text, and notes here how to
 * copy it.
 */
final class Input {
  private static final int HEAD_CHARS = 1 << 14;
  private static final int HEAD_LINES = 8;

  private final String name;
  private final BufferedInputStream bytes;
  private final Charset encoding;
  private @Nullable Text text;
  private InputFormat format = InputFormat.LINES;
  private @Nullable Copier copier;

  private record Text(String head, Reader whole) {}

  Input(String name, BufferedInputStream bytes, Charset encoding) {
    this.name = name;
    this.bytes = bytes;
    this.encoding = encoding;
  }

  String name() {
    return name;
  }

  BufferedInputStream bytes() {
    return bytes;
  }

  InputFormat format() {
    return format;
  }

  void noteFormat(InputFormat format) {
    this.format = format;
  }

  Copier copier() {
    return copier == null ? LineCopier.of(encoding, 0) : copier;
  }

  void noteCopier(Copier copier) {
    this.copier = copier;
  }

  /** Notes that {@code line} starts with the number of records. */
  void noteCountOn(long line) {
    copier = LineCopier.of(encoding, line);
  }

  /** Returns all the text, the head included. */
  Reader text() throws IOException {
    return decoded().whole();
  }

  /** Returns the first few whole lines, without using them up. */
  String head() throws IOException {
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
