package io.sextant.io.internal.stream;

import io.sextant.io.TableWriter;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a format whose rows are lines, so that parts of a table can be put end to end. */
public abstract class TextTableWriter implements TableWriter.Divisible {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Takes the text. Flushing it does nothing, since that would end a compressor's block. */
  protected final OutputStream bytes;

  protected long guarded;
  private final BufferedOutputStream buffer;

  protected TextTableWriter(OutputStream stream) {
    buffer = new BufferedOutputStream(stream, BUFFER_BYTES);
    bytes =
        new FilterOutputStream(buffer) {
          @Override
          public void write(byte[] text, int from, int count) throws IOException {
            out.write(text, from, count);
          }

          @Override
          public void flush() {}
        };
  }

  /** Returns a writer of the same columns that writes no header. */
  protected abstract TextTableWriter continuing(OutputStream stream);

  /** Passes all finished rows on to {@link #bytes}. */
  protected abstract void drain() throws IOException;

  @Override
  public long guardedCells() {
    return guarded;
  }

  @Override
  public void close() throws IOException {
    drain();
    buffer.flush();
  }

  @Override
  public Formatter newFormatter() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    TextTableWriter rows = continuing(text);
    return new Formatter() {
      @Override
      public TableWriter cells() {
        return rows;
      }

      @Override
      public long bytes() {
        return text.size();
      }

      @Override
      public Part takePart() throws IOException {
        rows.close();
        byte[] part = text.toByteArray();
        long partGuarded = rows.guarded;
        text.reset();
        rows.guarded = 0;
        return () -> {
          drain();
          buffer.write(part);
          guarded += partGuarded;
        };
      }
    };
  }
}
