package io.sextant.internal.metric.sequence;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.key.Digits;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Texts of one length, with a letter's group at level 0 as its digit. For the sketch, each group at
 * each level and position flips a bit, so a step changes at most two.
 */
final class LetterDigits implements Digits<String> {
  private static final int NEVER = Integer.MAX_VALUE;

  private final Texts texts;
  private final LetterSteps steps;
  private final int[] digitOf;
  private final int digitBits;

  /** The letters that rows have. */
  private final int[] rowLetters;

  /** Each letter's bits in the sketch at the first position. */
  private final long[] marks;

  /** How far the marks rotate from one position to the next. */
  private final int turn;

  /** Digits are taken at this stride, so that no part lies wholly in a shared prefix. */
  private final int stride;

  LetterDigits(Texts texts, LetterSteps steps) {
    this.texts = texts;
    this.steps = steps;
    digitOf = steps.groups[0];
    digitBits = Integer.SIZE - Integer.numberOfLeadingZeros((LetterSteps.endOf(digitOf) - 1) | 1);
    rowLetters = Arrays.stream(steps.letterOf).skip(1).distinct().toArray();
    marks = new long[steps.letters()];
    for (int[] groups : steps.groups) {
      for (int letter = 0; letter < marks.length; letter++) {
        marks[letter] ^= 1L << groups[letter];
      }
    }
    // A wide, even rotation would bring the marks back onto themselves after a few positions.
    turn = steps.groupCount <= 4 ? steps.groupCount : steps.groupCount | 1;
    stride = strideFor(length());
  }

  /** Returns a stride near the golden section that visits every position. */
  private static int strideFor(int length) {
    int stride = Math.max(1, (int) (0.382 * length));
    while (length > 1 && !coprime(stride, length)) {
      stride++;
    }
    return stride;
  }

  private static boolean coprime(int a, int b) {
    return b == 0 ? a == 1 : coprime(b, a % b);
  }

  @Override
  public int length() {
    return EqualLengths.of(texts);
  }

  @Override
  public int digitBits() {
    return digitBits;
  }

  @Override
  public List<Change> changes(int digit) {
    int[] fewest = new int[1 << digitBits];
    Arrays.fill(fewest, NEVER);
    for (int from = 0; from < digitOf.length; from++) {
      if (digitOf[from] == digit) {
        for (int to : rowLetters) {
          fewest[digitOf[to]] = Math.min(fewest[digitOf[to]], steps.steps(from, to));
        }
      }
    }
    return IntStream.range(0, fewest.length)
        .filter(other -> other != digit && fewest[other] != NEVER)
        .mapToObj(other -> new Change(digit ^ other, fewest[other]))
        .sorted(Comparator.comparingInt(Change::steps))
        .toList();
  }

  @Override
  public double stepDistance() {
    return steps.stepDistance;
  }

  @Override
  public int sketchBitsPerStep() {
    return 2;
  }

  @Override
  public double readNanos() {
    return DistanceCosts.SEQUENCE_KEYS.of(length());
  }

  @Override
  public Reader<String> newReader() {
    return new Reader<>() {
      private final Symbols letters = new Symbols();

      @Override
      public long readRow(int row, long[] out) {
        steps.readRow(texts, row, letters);
        return pack(letters, out);
      }

      @Override
      public long readQuery(String query, long[] out) {
        steps.readQuery(query, letters);
        return pack(letters, out);
      }
    };
  }

  private long pack(Symbols letters, long[] out) {
    long sketch = 0;
    long word = 0;
    int filled = 0;
    int words = 0;
    for (int i = 0, at = 0; i < letters.length; i++) {
      // Any letter can replace an unknown one, since that never increases the distance to a row.
      int letter = Math.max(0, letters.values[at]);
      at += at < letters.length - stride ? stride : stride - letters.length;
      sketch ^= Long.rotateLeft(marks[letter], i * turn);
      word |= (long) digitOf[letter] << filled;
      filled += digitBits;
      if (filled >= Long.SIZE) {
        out[words++] = word;
        filled -= Long.SIZE;
        word = (long) digitOf[letter] >>> (digitBits - filled);
      }
    }
    out[words] = word;
    return sketch;
  }
}
