package io.sextant.io.internal.stream;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;

/** Copies a file without some of its records. Reading the file settles which copier suits it. */
public interface Copier {
  /** The number of a file's records and, in text, the first and last line of each. */
  interface Lines {
    int size();

    long line(int record);

    long lastLine(int record);
  }

  /**
   * Copies the file.
   *
   * @param input the file, opened anew
   * @param removed the numbers of the records to leave out
   */
  void copy(Input input, OutputStream out, Lines records, BitSet removed) throws IOException;

  /** Returns the copier for a run of records that all have one size. */
  static Copier ofFixedSize(int bytes) {
    return (input, out, records, removed) -> {
      for (int i = 0; i < records.size(); i++) {
        byte[] record = input.read(bytes);
        if (!removed.get(i)) {
          out.write(record);
        }
      }
    };
  }
}
