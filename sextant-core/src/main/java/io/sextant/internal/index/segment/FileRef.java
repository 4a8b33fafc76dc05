package io.sextant.internal.index.segment;

import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.io.IOException;
import java.nio.file.Path;

/** A numbered file of a saved index, as its commit point knows it. */
public record FileRef(Kind kind, long number, IndexFile.Stamp stamp) {
  /** What a file is for. */
  public enum Kind {
    SEGMENT("segment", "SEGM"),
    MARKS("removed", "RMVD"),
    EMBEDDING("embedding", "EMBD"),
    COMMIT("commit", "CMMT");

    final String prefix;

    /** As the file's header has it. */
    public final String code;

    Kind(String prefix, String code) {
      this.prefix = prefix;
      this.code = code;
    }

    public String fileName(long number) {
      return prefix + "-" + number + ".sxt";
    }
  }

  public String name() {
    return kind.fileName(number);
  }

  long bytes() {
    return stamp.length();
  }

  public IndexFile openIn(Path folder) throws IOException {
    return IndexFile.open(folder.resolve(name()), kind.code, stamp);
  }

  public void save(Saver out) {
    out.writeLong(number);
    out.writeLong(stamp.length());
    out.writeInt(stamp.fingerprint());
  }

  public static FileRef open(Kind kind, Loader in) {
    return new FileRef(kind, in.readLong(), new IndexFile.Stamp(in.readLong(), in.readInt()));
  }
}
