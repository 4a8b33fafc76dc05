package io.sextant.io.internal.format.text;

import io.sextant.io.internal.stream.CheckedText;
import io.sextant.io.internal.stream.Copier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Copies text without the lines of some records. It finds line ends in the bytes, since decoding
 * and encoding again need not give the same ones.
 */
final class LineCopier {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream in;
  private final Charset charset;

  /** The bytes of a line feed: 2 in UTF-16, 4 in UTF-32, and otherwise 1. */
  private final int unit;

  private final byte[] feed;
  private final byte[] carriageReturn;
  private final char[] letterOfByte = new char[256];
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int end;
  private long line = 1;

  private LineCopier(InputStream in, Charset charset) {
    this.in = in;
    this.charset = charset;
    unit = "\n\n".getBytes(charset).length - "\n".getBytes(charset).length;
    feed = encode("\n");
    carriageReturn = encode("\r");
    for (int value = 0; value < letterOfByte.length; value++) {
      String decoded = new String(new byte[] {(byte) value}, charset);
      letterOfByte[value] = decoded.isEmpty() ? 0 : decoded.charAt(0);
    }
  }

  /**
   * Returns the copier for text.
   *
   * @param countLine the line that starts with the number of records, or 0 if none does
   */
  static Copier of(Charset encoding, long countLine) {
    return (input, out, records, removed) -> {
      BOMInputStream text = CheckedText.unmarked(input.bytes());
      if (text.hasBOM()) {
        out.write(text.getBOM().getBytes());
      }
      LineCopier copier = new LineCopier(text, CheckedText.charsetOf(text, encoding));
      if (countLine > 0 && !removed.isEmpty()) {
        copier.correctCount(countLine, records.size() - removed.cardinality(), out);
      }
      copier.copyWithout(records, removed, out);
    };
  }

  private void correctCount(long countLine, int count, OutputStream out) throws IOException {
    passUpTo(countLine, out);
    ByteArrayOutputStream old = new ByteArrayOutputStream();
    passUpTo(countLine + 1, old);
    out.write(encode(old.toString(charset).replaceFirst("\\d+", Integer.toString(count))));
  }

  private void copyWithout(Copier.Lines records, BitSet removed, OutputStream out)
      throws IOException {
    OutputStream nowhere = OutputStream.nullOutputStream();
    for (int record = removed.nextSetBit(0); record >= 0; record = removed.nextSetBit(record + 1)) {
      passUpTo(records.line(record), out);
      passUpTo(records.lastLine(record) + 1, nowhere);
    }
    passUpTo(Long.MAX_VALUE, out);
  }

  /** Sends {@code out} all that comes before line number {@code stop}. */
  private void passUpTo(long stop, OutputStream out) throws IOException {
    boolean afterReturn = false;
    while (line < stop && fill()) {
      int start = position;
      while (line < stop && position < end) {
        char letter = letterAt(position);
        // A return ends its line only once it is plain that no line feed follows.
        if (afterReturn && letter != '\n') {
          line++;
          afterReturn = false;
        } else {
          line += letter == '\n' ? 1 : 0;
          afterReturn = letter == '\r';
          position = Math.min(end, position + unit);
        }
      }
      out.write(buffer, start, position - start);
    }
  }

  /** Returns the letter at {@code at} if it ends a line, and otherwise any other. */
  private char letterAt(int at) {
    if (unit == 1) {
      return letterOfByte[buffer[at] & 0xFF];
    }
    return holds(at, feed) ? '\n' : holds(at, carriageReturn) ? '\r' : ' ';
  }

  private boolean holds(int at, byte[] letter) {
    return Arrays.equals(buffer, at, at + unit, letter, 0, unit);
  }

  private boolean fill() throws IOException {
    if (position == end) {
      position = 0;
      end = in.readNBytes(buffer, 0, buffer.length);
    }
    return position < end;
  }

  /** Encodes ASCII, without the byte-order mark that some encoders start with. */
  private byte[] encode(String ascii) {
    byte[] bytes = ascii.getBytes(charset);
    return Arrays.copyOfRange(bytes, bytes.length - ascii.length() * unit, bytes.length);
  }
}
