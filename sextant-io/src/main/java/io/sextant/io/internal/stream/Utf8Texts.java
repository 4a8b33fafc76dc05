package io.sextant.io.internal.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings that lie in one array, in any order, and are known to be UTF-8. */
public final class Utf8Texts {
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** How far past a string the search for a byte that is not ASCII goes, for those that follow. */
  private static final int LOOKAHEAD = 256;

  private final byte[] bytes;
  private final int[] starts;
  private final int[] ends;
  private final boolean ascii;

  private Utf8Texts(byte[] bytes, int[] starts, int[] ends, boolean ascii) {
    this.ascii = ascii;
    this.bytes = bytes;
    this.starts = starts;
    this.ends = ends;
  }

  /** Returns the first {@code count} strings, or null if one of them is not UTF-8. */
  public static @Nullable Utf8Texts checked(byte[] bytes, int[] starts, int[] ends, int count) {
    int used = 0;
    int asciiStart = 0;
    int asciiEnd = 0;
    boolean ascii = true;
    for (int i = 0; i < count; i++) {
      used = Math.max(used, ends[i]);
      if (starts[i] < asciiStart || ends[i] > asciiEnd) {
        asciiStart = starts[i];
        asciiEnd =
            asciiEnd(bytes, asciiStart, (int) Math.min(bytes.length, (long) ends[i] + LOOKAHEAD));
        ascii &= ends[i] <= asciiEnd;
        if (ends[i] > asciiEnd && decode(bytes, starts[i], ends[i]) == null) {
          return null;
        }
      }
    }
    // The array may have grown to twice what it holds.
    return new Utf8Texts(Arrays.copyOf(bytes, used), starts, ends, ascii);
  }

  /** Returns the place of the first byte that is not ASCII, or {@code end}. */
  private static int asciiEnd(byte[] bytes, int start, int end) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    int at = start;
    while (at <= end - Long.BYTES && (words.getLong(at) & HIGH_BITS) == 0) {
      at += Long.BYTES;
    }
    while (at < end && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  /** Returns the text, or null unless it is UTF-8. */
  public static @Nullable String decode(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, UTF_8);
    return text.indexOf('\uFFFD') < 0
            || Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, start, end))
        ? text
        : null;
  }

  public String get(int i) {
    return new String(bytes, starts[i], ends[i] - starts[i], UTF_8);
  }

  /** Says, without decoding it, whether a string is surely filled and has no blank to clean. */
  public boolean isPlain(int i) {
    if (starts[i] == ends[i]
        || (bytes[starts[i]] & 0xFF) <= ' '
        || (bytes[ends[i] - 1] & 0xFF) <= ' ') {
      return false;
    }
    // Unicode's other spaces start with one of these bytes.
    for (int at = ascii ? ends[i] : starts[i]; at < ends[i]; at++) {
      int lead = bytes[at] & 0xFF;
      if (lead == 0xC2 || (lead >= 0xE1 && lead <= 0xE3) || lead == 0xEF) {
        return false;
      }
    }
    return true;
  }
}
