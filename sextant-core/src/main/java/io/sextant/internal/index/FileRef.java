package io.sextant.internal.index;

import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.io.IOException;
import java.nio.file.Path;

/** A numbered file of a saved index, as its commit point knows it. */
record FileRef(Kind kind, long number, IndexFile.Stamp stamp) {
  /** What a file is for. */
  enum Kind {
    SEGMENT("segment", "SEGM"),
    MARKS("removed", "RMVD"),
    EMBEDDING("embedding", "EMBD"),
    COMMIT("commit", "CMMT");

    final String prefix;

    /** As the file's header has it. */
    final String code;

    Kind(String prefix, String code) {
      this.prefix = prefix;
      this.code = code;
    }

    String fileName(long number) {
      return prefix + "-" + number + ".sxt";
    }
  }

  String name() {
    return kind.fileName(number);
  }

  long bytes() {
    return stamp.length();
  }

  IndexFile openIn(Path folder) throws IOException {
    return IndexFile.open(folder.resolve(name()), kind.code, stamp);
  }

  void save(Saver out) {
    out.writeLong(number);
    out.writeLong(stamp.length());
    out.writeInt(stamp.fingerprint());
  }

  static FileRef open(Kind kind, Loader in) {
    return new FileRef(kind, in.readLong(), new IndexFile.Stamp(in.readLong(), in.readInt()));
  }
}
