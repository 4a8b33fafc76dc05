package io.sextant.internal.metric.edit;

import static io.sextant.internal.kernel.text.EditKernels.STRIDE;
import static io.sextant.internal.kernel.text.EditKernels.TEXTS;

import io.sextant.internal.kernel.text.EditKernels;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.kernel.text.Words;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Numbers;

/** Measures many short texts at once against a pattern of at most 64 symbols. */
final class EditLanes {
  static final int LONGEST_TEXT = 128;

  private static final EditKernels KERNELS = EditKernels.select();

  private final EditPattern pattern;
  private final Numbers symbols;

  private final byte[] matches = new byte[LONGEST_TEXT * STRIDE];
  private final byte[] rises = new byte[matches.length];
  private final byte[] falls = new byte[matches.length];
  private final long[] starts = new long[TEXTS];
  private final int[] lengths = new int[TEXTS];
  private final int[] outputs = new int[TEXTS];
  private final long[] eights = new long[TEXTS];

  private int fieldBytes;
  private long oneField;
  private long rows;
  private int texts;
  private int longest;

  EditLanes(Texts source) {
    pattern = new EditPattern(source.alphabet().size());
    symbols = source.symbols().values();
  }

  void bind(Symbols query) {
    pattern.bind(query);
    fieldBytes = Math.min(Long.BYTES, Integer.highestOneBit(query.length | 4) / 4);
    oneField = Words.lowest(query.length);
    rows = inEveryField(oneField);
  }

  private long inEveryField(long bits) {
    long word = 0;
    for (int field = 0; field < Long.BYTES; field += fieldBytes) {
      word |= bits << (field * Byte.SIZE);
    }
    return word;
  }

  /** Queues a text that is not empty, whose distance will go to the given place of the output. */
  void add(long start, int length, int output) {
    starts[texts] = start;
    lengths[texts] = length;
    outputs[texts++] = output;
    longest = Math.max(longest, length);
  }

  /** Counts the edits to each queued text. */
  void flush(EditRule rule, double[] out) {
    gather();
    KERNELS.columns(rule, matches, texts * fieldBytes, longest, rows, rises, falls);
    for (int text = 0; text < texts; text++) {
      out[outputs[text]] = lengths[text] + countAtEnd(rises, text) - countAtEnd(falls, text);
    }
    texts = 0;
    longest = 0;
  }

  /**
   * Counts Jaro's matches for each queued text, or more: all get the longest one's window, and a
   * wider window never matches fewer.
   */
  void flushMatches(double[] out) {
    gather();
    int window = JaroMatches.window(Long.bitCount(oneField), longest);
    long near = inEveryField(oneField & Words.lowest(window + 1));
    KERNELS.jaro(matches, texts * fieldBytes, longest, rows, near, window, rises);
    for (int text = 0; text < texts; text++) {
      out[outputs[text]] = countAtEnd(rises, text);
    }
    texts = 0;
    longest = 0;
  }

  private int countAtEnd(byte[] columns, int text) {
    int at = (lengths[text] - 1) * STRIDE + text * fieldBytes;
    return Long.bitCount(Words.get(columns, at) & oneField);
  }

  // Each write is a whole long, whose upper zeros the next text's write then covers. What lies past
  // a text's end or the last text is never read back, and cannot carry into another field.

  private void gather() {
    if (symbols.width() == 1) {
      gatherBytes();
      return;
    }
    for (int text = 0; text < texts; text++) {
      for (int i = 0; i < lengths[text]; i++) {
        long mask = pattern.masks[(int) symbols.get(starts[text] + i)];
        Words.set(matches, i * STRIDE + text * fieldBytes, mask);
      }
    }
  }

  private void gatherBytes() {
    for (int from = 0; from < longest; from += Long.BYTES) {
      // A short loop goes first, so that the cache misses overlap.
      for (int text = 0; text < texts; text++) {
        eights[text] = symbols.column().getLong(starts[text] + Math.min(from, lengths[text]));
      }
      for (int text = 0; text < texts; text++) {
        int at = from * STRIDE + text * fieldBytes;
        spread(eights[text], at);
        if (longest - from > Integer.BYTES) {
          spread(eights[text] >>> Integer.SIZE, at + Integer.BYTES * STRIDE);
        }
      }
    }
  }

  private void spread(long four, int at) {
    long[] masks = pattern.masks;
    for (int i = 0; i < Integer.BYTES; i++) {
      Words.set(matches, at + i * STRIDE, masks[(int) (four >>> (i * Byte.SIZE)) & 0xFF]);
    }
  }
}
