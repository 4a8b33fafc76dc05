package io.sextant.io.internal.record;

import io.sextant.io.internal.format.vector.BinaryRecords;
import io.sextant.io.internal.stream.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;

/** Copies a file without some of its records. Reading the file settles which copier suits it. */
public interface Copier {
  /**
   * Copies the file.
   *
   * @param input the file, opened anew
   * @param removed the numbers of the records to leave out
   */
  void copy(Input input, OutputStream out, RecordLabels records, BitSet removed) throws IOException;

  /** Returns the copier for a run of records that all have one size. */
  static Copier ofFixedSize(int bytes) {
    return (input, out, records, removed) -> {
      byte[] record = new byte[bytes];
      for (int i = 0; i < records.size(); i++) {
        BinaryRecords.readFully(input.bytes(), record);
        if (!removed.get(i)) {
          out.write(record);
        }
      }
    };
  }
}
