package io.sextant.io.internal.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Decoded text that refuses, with the line's number, bad bytes and lines past the limit. */
public final class CheckedText extends Reader {
  /**
   * Stands for bytes that do not decode. A strict decoder would throw away the text before them,
   * and so the line's number. Unicode reserves this code for such internal use.
   */
  private static final char UNDECODABLE = '\uFFFF';

  private final String file;
  private final Charset charset;
  private final Reader in;
  private long line = 1;
  private int lineLength;
  private boolean afterReturn;

  /** A byte-order mark overrides {@code encoding}. */
  CheckedText(String file, InputStream bytes, Charset encoding) throws IOException {
    BOMInputStream unmarked = unmarked(bytes);
    this.file = file;
    this.charset = charsetOf(unmarked, encoding);
    this.in =
        new InputStreamReader(
            unmarked,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE)));
  }

  public static BOMInputStream unmarked(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  public static Charset charsetOf(BOMInputStream unmarked, Charset encoding) throws IOException {
    return unmarked.hasBOM() ? Charset.forName(unmarked.getBOMCharsetName()) : encoding;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      char c = buffer[i];
      if (c == '\n' || c == '\r') {
        if (c == '\r' || !afterReturn || lineLength > 0) {
          line++;
        }
        afterReturn = c == '\r';
        lineLength = 0;
      } else if (c == 0 || c == UNDECODABLE || ++lineLength > Limits.RECORD_LENGTH) {
        throw InputErrors.atLine(file, line, problem(c));
      }
    }
    return count;
  }

  private String problem(char c) {
    return c == 0 || c == UNDECODABLE
        ? ("this is not " + charset + " text. Give its `encoding` (such as windows-1252 or")
            + " UTF-16LE), or its `input_format` if it is binary"
        : "the line is longer than " + Limits.ofRecordLength();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
