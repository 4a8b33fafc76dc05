package io.sextant.internal.metric.key;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Multi-index hashing (Norouzi, Punjani and Fleet, CVPR 2012), for any digits and costs. An object
 * is cut into parts, and each is a key. Round after round, a query allows one of its parts one more
 * step, so a row that {@code t} rounds have missed is at least {@code t} steps away. A table thus
 * serves every radius, though it is quickest near its own.
 *
 * @param rows the number of rows, which sets how long a part should be
 */
public record DigitKeys<T>(Digits<T> digits, int rows) implements Keys<T> {
  private static final int MOST_PARTS = 32;

  /** It ends the rounds where parts have too few variants to fill a list of probes. */
  private static final int MOST_STEPS_IN_PART = 12;

  private static final long PART_WEIGHT = 0xD6E8FEB86659FD93L;

  /** Tries parts that have about as many values as there are rows, or as few as need no steps. */
  @Override
  public List<Scheme<T>> schemes(double radius) {
    double information = digits.length() * Math.log(1 + digits.changes(0).size());
    double ideal = information / Math.log(1.0 + rows);
    int most = (int) Math.min(radius / digits.stepDistance() + 1, 2 * ideal + 1);
    most = Math.min(most, Math.min(digits.length(), MOST_PARTS));
    int fewest = Math.max(1, Math.min(most, (int) ideal));
    return IntStream.rangeClosed(fewest, most)
        .<Scheme<T>>mapToObj(parts -> new Cut<>(digits, parts))
        .toList();
  }

  /** With more parts than steps one part is intact, whatever letters the rows have. */
  @Override
  public Optional<Signatures<T>> signatures(double radius, boolean oneWay) {
    double parts = Math.floor(radius / digits.stepDistance()) + 1;
    return parts > Math.min(digits.length(), MOST_PARTS)
        ? Optional.empty()
        : Optional.of(new KeyReader<>(new Cut<>(digits, (int) parts)));
  }

  @Override
  public Scheme<T> open(Loader in, int version) {
    return new Cut<>(digits, in.readInt(1, MOST_PARTS));
  }

  private record Cut<T>(Digits<T> digits, int keysPerRow) implements Scheme<T> {
    long partBits() {
      return (long) Math.ceilDiv(digits.length(), keysPerRow) * digits.digitBits();
    }

    @Override
    public int keyBits() {
      int partNumberBits = Integer.SIZE - Integer.numberOfLeadingZeros(keysPerRow - 1);
      return (int) Math.min(Long.SIZE, partBits() + partNumberBits);
    }

    @Override
    public double readNanos() {
      return digits.readNanos();
    }

    @Override
    public Reader<T> newReader() {
      return new KeyReader<>(this);
    }

    @Override
    public void save(Saver out) {
      out.writeInt(keysPerRow);
    }
  }

  private static final class KeyReader<T> implements Reader<T>, Signatures<T> {
    private final Digits.Reader<T> reader;
    private final int parts;
    private final int digitBits;
    private final double stepDistance;
    private final int sketchBitsPerStep;
    private final long partWeight;

    /** The bit at which each part starts, and then that at which the last ends. */
    private final long[] edges;

    /** For each digit, the flips of its changes, and their steps. */
    private final int[][] flips;

    private final int[][] steps;

    /** The current object, and a spare word so that any 64 bits can be read. */
    private final long[] words;

    private int round;

    // The current round.
    private long partStart;
    private long partEnd;
    private int slack;

    KeyReader(Cut<T> cut) {
      Digits<T> digits = cut.digits();
      reader = digits.newReader();
      parts = cut.keysPerRow();
      digitBits = digits.digitBits();
      stepDistance = digits.stepDistance();
      sketchBitsPerStep = digits.sketchBitsPerStep();
      partWeight = cut.keyBits() < Long.SIZE ? 1L << cut.partBits() : PART_WEIGHT;
      edges = new long[parts + 1];
      for (int part = 0; part <= parts; part++) {
        edges[part] = (long) digits.length() * part / parts * digitBits;
      }
      flips = new int[1 << digitBits][];
      steps = new int[flips.length][];
      for (int digit = 0; digit < flips.length; digit++) {
        List<Digits.Change> changes = digits.changes(digit);
        flips[digit] = changes.stream().mapToInt(Digits.Change::flip).toArray();
        steps[digit] = changes.stream().mapToInt(Digits.Change::steps).toArray();
      }
      words = new long[(int) (edges[parts] / Long.SIZE) + 2];
    }

    @Override
    public void readRow(int row, KeyList out) {
      out.setSketch(reader.readRow(row, words));
      for (int part = 0; part < parts; part++) {
        out.add(key(part));
      }
    }

    @Override
    public void sign(T object, KeyList keys, KeyList probes) {
      start(object);
      for (int part = 0; part < parts; part++) {
        keys.add(key(part));
        probes.add(key(part));
      }
    }

    @Override
    public long start(T query) {
      round = 0;
      return reader.readQuery(query, words);
    }

    @Override
    public boolean probe(double cutoff, KeyList out) {
      int part = round % parts;
      if (round / parts > MOST_STEPS_IN_PART) {
        return false;
      }
      partStart = edges[part];
      partEnd = edges[part + 1];
      slack = sketchBitsPerStep * (int) Math.min(Long.SIZE, cutoff / stepDistance);
      if (round < parts) {
        out.add(key(part), slack);
      } else {
        addVariants(key(part), partStart, round / parts, out);
      }
      if (out.full()) {
        return false;
      }
      round++;
      return true;
    }

    @Override
    public double floor() {
      return round * stepDistance;
    }

    /** Adds the keys that exactly {@code left} steps reach, in the digits from a bit onward. */
    private void addVariants(long key, long from, int left, KeyList out) {
      for (long bit = from; bit < partEnd && !out.full(); bit += digitBits) {
        int digit = (int) bits(bit, digitBits);
        int[] digitSteps = steps[digit];
        for (int i = 0; i < digitSteps.length && digitSteps[i] <= left; i++) {
          long variant = key ^ Long.rotateLeft(flips[digit][i], (int) (bit - partStart));
          if (digitSteps[i] == left) {
            out.add(variant, slack);
          } else {
            addVariants(variant, bit + digitBits, left - digitSteps[i], out);
          }
        }
      }
    }

    /** Folds a long part by exclusive or, so that a flip in the part is a flip in the key. */
    private long key(int part) {
      long key = part * partWeight;
      for (long bit = edges[part]; bit < edges[part + 1]; bit += Long.SIZE) {
        key ^= bits(bit, (int) Math.min(Long.SIZE, edges[part + 1] - bit));
      }
      return key;
    }

    private long bits(long from, int count) {
      int word = (int) (from >>> 6);
      return (words[word] >>> from | words[word + 1] << 1 << ~from) & (-1L >>> -count);
    }
  }
}
