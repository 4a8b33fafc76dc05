package io.sextant.io.internal.tabular;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.internal.run.Workers;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.RecordViews;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.Limits;
import io.sextant.run.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a large text file, read in {@linkplain TextBlock blocks} on all threads. The format's
 * own parser reads the first rows, and takes over for good at a block that is unusual in any way.
 * So it alone decides what is odd or wrong, and the records, notes and errors are those it gives.
 */
public final class BlockRows implements Row.Cursor {
  private static final int BLOCK_BYTES = Math.min(1 << 19, Limits.RECORD_LENGTH);
  private static final int LEAST_FILE_BYTES = 1 << 17;
  private static final int MOST_THREADS = 16;

  private final Input input;
  private final Row.Cursor parser;
  private final byte delimiter;
  private final int threads;

  /** Makes a block's records, or gives null if they must be made a row at a time. */
  private Function<TextBlock, @Nullable RecordViews<?>> converter = _ -> null;

  /** The table's width while blocks are read, and otherwise 0. */
  private int width;

  /** The file, opened a second time, and what was read of it beyond the last whole line. */
  private @Nullable InputStream bytes;

  private byte[] remainder = {};
  private final Deque<Ready> ready = new ArrayDeque<>();
  private int rowInBlock;
  private long linesSplit;

  /** Whether the blocks have reached the end of the file. */
  private boolean ended;

  /** The line on which the last row that was given ends. */
  private long line;

  /** A block, with its records if they could be made at once. */
  record Ready(TextBlock block, @Nullable RecordViews<?> records) {}

  private BlockRows(Input input, Row.Cursor parser, byte delimiter, int threads) {
    this.input = input;
    this.parser = parser;
    this.delimiter = delimiter;
    this.threads = Math.min(threads, MOST_THREADS);
  }

  /** Returns the rows of {@code parser}. A plain list has the line feed as its delimiter. */
  public static Row.Cursor of(Input input, Row.Cursor parser, String delimiter, ReadOptions options)
      throws IOException {
    boolean suits =
        input.storedBytes() >= LEAST_FILE_BYTES
            && options.encoding.equals(UTF_8)
            && List.of(",", ";", "\t", "|", "\n").contains(delimiter);
    return suits
        ? new BlockRows(input, parser, (byte) delimiter.charAt(0), options.threads)
        : parser;
  }

  /** Reads blocks from the next row on. {@code converter} is called on any thread. */
  void begin(int width, Function<TextBlock, @Nullable RecordViews<?>> converter) {
    this.width = width;
    this.converter = converter;
  }

  @Override
  public @Nullable Row next() throws IOException {
    Ready first = first();
    if (first == null && ended) {
      return null;
    }
    Row row = first == null ? parser.next() : first.block.row(rowInBlock++);
    while (row != null && row.lastLine() <= line) {
      row = parser.next(); // The blocks have given this row.
    }
    line = row == null ? line : row.lastLine();
    return row;
  }

  /** Moves past the block that starts at the next row, if it has up to {@code most} records. */
  @Nullable Ready take(long most) throws IOException {
    Ready first = first();
    if (first == null || first.records == null || rowInBlock > 0 || first.block.rows() > most) {
      return null;
    }
    rowInBlock = first.block.rows();
    line = first.block.line(rowInBlock - 1);
    return first;
  }

  /** Returns the block of the next row, or null if the parser is to give it. */
  private @Nullable Ready first() throws IOException {
    while (ready.isEmpty() ? width > 0 : rowInBlock == ready.getFirst().block.rows()) {
      if (ready.poll() == null) {
        splitMore();
      }
      rowInBlock = 0;
    }
    return ready.peek();
  }

  /** Reads a block for each thread, and has them split and converted. */
  private void splitMore() {
    List<TextBlock> blocks = new ArrayList<>();
    boolean usual = true;
    try {
      InputStream in = bytes == null ? openAfterLine() : bytes;
      while (!ended && blocks.size() < threads) {
        blocks.add(new TextBlock(wholeLines(in), width, delimiter));
      }
    } catch (IOException fault) {
      usual = false; // If this is an error, the parser will meet it and word it.
    }
    @Nullable Ready[] done = new Ready[blocks.size()];
    new Workers(Execution.defaults().withThreads(threads))
        .each(
            done.length,
            i -> {
              TextBlock block = blocks.get(i);
              done[i] = block.split() ? new Ready(block, converter.apply(block)) : null;
            });
    for (Ready next : done) {
      if (next == null) {
        usual = false;
        break;
      }
      next.block.linesBefore = linesSplit;
      linesSplit += next.block.lines();
      ready.add(next);
    }
    ended &= usual;
    width = usual && !ended ? width : 0;
  }

  private InputStream openAfterLine() throws IOException {
    InputStream in = input.reopen();
    for (int previous = 0; linesSplit < line; ) {
      int next = in.read();
      // The byte FE shows the byte-order mark of UTF-16 or UTF-32.
      if (next < 0 || next == 0xFE || (previous == '\r' && next != '\n')) {
        throw new IOException("the lines do not end in line feeds of UTF-8");
      }
      linesSplit += next == '\n' ? 1 : 0;
      previous = next;
    }
    bytes = in;
    return in;
  }

  private byte[] wholeLines(InputStream in) throws IOException {
    byte[] block = Arrays.copyOf(remainder, BLOCK_BYTES);
    int end = remainder.length;
    end += in.readNBytes(block, end, block.length - end);
    if (end < block.length) {
      ended = true;
      block[end] = '\n'; // The last line may lack it, and an empty line is no row.
      return Arrays.copyOf(block, end + 1);
    }
    while (block[end - 1] != '\n') {
      if (--end == 0) {
        throw new IOException("a line is longer than a block");
      }
    }
    remainder = Arrays.copyOfRange(block, end, block.length);
    return Arrays.copyOf(block, end);
  }
}
