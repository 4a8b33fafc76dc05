package io.sextant.io.internal.stream;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** The kinds of compression. A kind's library is loaded only once a file of that kind turns up. */
public enum Compression {
  GZIP(CompressorStreamFactory.GZIP, "gz gzip bgz bgzf", "1f8b"),
  // "BZh" could begin a text, so the mark of the first block, or of the end, must follow.
  BZIP2(CompressorStreamFactory.BZIP2, "bz2 bzip2", "425a683.(314159265359|177245385090)"),
  XZ(CompressorStreamFactory.XZ, "xz", "fd377a585a00"),
  // pzstd begins with a skippable frame.
  ZSTD(CompressorStreamFactory.ZSTANDARD, "zst zstd", "28b52ffd|502a4d18");

  private static final int MAGIC_BYTES = 10;
  private static final int BUFFER_BYTES = 1 << 16;

  private final String codec;
  private final String suffixes;
  private final Pattern magicInHex;

  Compression(String codec, String suffixes, String magicInHex) {
    this.codec = codec;
    this.suffixes = " " + suffixes + " ";
    this.magicInHex = Pattern.compile(magicInHex);
  }

  /** Returns the plain bytes of {@code raw}, every member of it, whatever its name says. */
  static BufferedInputStream decompress(InputStream raw) throws IOException {
    BufferedInputStream in = new BufferedInputStream(raw, BUFFER_BYTES);
    String start = HexFormat.of().formatHex(peek(in, MAGIC_BYTES));
    for (Compression kind : values()) {
      if (kind.magicInHex.matcher(start).lookingAt()) {
        return new BufferedInputStream(
            new CompressorStreamFactory(true, Limits.DICTIONARY_BYTES >> 10)
                .createCompressorInputStream(kind.codec, in),
            BUFFER_BYTES);
      }
    }
    return in;
  }

  /** Returns what to tell a user, if a decoder refused the memory that a header asks for. */
  static @Nullable String explainRefusal(IOException fault) {
    String message = fault + " " + fault.getCause();
    if (message.contains("MemoryLimitException")) {
      return "its xz dictionary passes " + Limits.ofDictionary() + "; pipe it in through xz -dc";
    }
    return message.contains("too much memory")
        ? "its zstd window passes the limit of 128 MiB; pipe it in through zstd -dc --long=31"
        : null;
  }

  /** Compresses what goes to {@code out} if the file's name asks for that. */
  public static OutputStream compress(String fileName, OutputStream out) throws IOException {
    Compression kind = named(fileName);
    return kind == null
        ? out
        : new CompressorStreamFactory()
            .createCompressorOutputStream(kind.codec, new BufferedOutputStream(out, BUFFER_BYTES));
  }

  /** Returns the extension beneath any compression, in lower case: "csv" for {@code a.CSV.gz}. */
  public static String innerExtension(String fileName) {
    return extension(
        named(fileName) == null ? fileName : fileName.substring(0, fileName.lastIndexOf('.')));
  }

  private static String extension(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  public static byte[] peek(BufferedInputStream in, int count) throws IOException {
    in.mark(count);
    byte[] start = in.readNBytes(count);
    in.reset();
    return start;
  }

  private static @Nullable Compression named(String fileName) {
    for (Compression kind : values()) {
      if (kind.suffixes.contains(" " + extension(fileName) + " ")) {
        return kind;
      }
    }
    return null;
  }
}
