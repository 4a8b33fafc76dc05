package io.sextant.internal.metric.scalar;

import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.edit.EditDistance;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Texts beside the whole numbers that they stand for, which alone are measured.
 *
 * @param numbers a long for each row
 */
record ScalarStore(Scale scale, Store<String> texts, Column numbers) implements Store<String> {
  /** Its store keeps the texts, to give them back in hits. */
  private static final BuiltIn<String> TEXTS = new EditDistance(EditRule.LEVENSHTEIN);

  private static final double NANOS_PER_CALL = 3;

  /** How texts become numbers, and how far apart those are. */
  interface Scale {
    /** Returns a text's number, or throws {@link InvalidObjectException}. */
    long numberOf(String text);

    double between(long a, long b);

    default Optional<Features<String>> features(ScalarStore store) {
      return Optional.empty();
    }

    default Optional<Points<String>> points(ScalarStore store) {
      return Optional.empty();
    }

    default void save(Saver out) {}

    default long bytes() {
      return 0;
    }
  }

  static ScalarStore pack(Scale scale, List<? extends String> items, Workers workers) {
    Column numbers = Column.allocate((long) items.size() * Long.BYTES);
    workers.forEach(
        "preparing",
        items.size(),
        () ->
            (from, to) -> {
              for (int row = from; row < to; row++) {
                try {
                  numbers.setLong((long) row * Long.BYTES, scale.numberOf(items.get(row)));
                } catch (InvalidObjectException fault) {
                  throw fault.at("item", row);
                }
              }
            });
    return new ScalarStore(scale, TEXTS.pack(items, workers), numbers);
  }

  /** Reads what follows the scale. */
  static ScalarStore open(Scale scale, Loader in) {
    ScalarStore store = new ScalarStore(scale, TEXTS.open(in, null), in.readColumn());
    in.require(
        store.numbers.bytes() >= (long) store.size() * Long.BYTES,
        "some of its texts have no number");
    return store;
  }

  @Override
  public void save(Saver out, @Nullable Codec<String> codec) {
    scale.save(out);
    texts.save(out, codec);
    out.writeColumn(numbers);
  }

  long number(int row) {
    return numbers.getLong((long) row * Long.BYTES);
  }

  @Override
  public int size() {
    return texts.size();
  }

  @Override
  public String get(int row) {
    return texts.get(row);
  }

  @Override
  public Scorer<String> newScorer() {
    return new Scorer<>() {
      private long query;

      @Override
      public void bind(String text) {
        query = scale.numberOf(text);
      }

      @Override
      public double distance(int row, double limit) {
        return scale.between(query, number(row));
      }

      @Override
      public String get(int row) {
        return texts.get(row);
      }

      @Override
      public int width() {
        return MAX_WIDTH;
      }
    };
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new ScalarStore(
        scale, texts.select(rows, workers), numbers.select(rows, Long.BYTES, workers));
  }

  @Override
  public long hash(int row) {
    return texts.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return texts.same(row, other);
  }

  @Override
  public long bytes() {
    return texts.bytes() + numbers.bytes() + scale.bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(NANOS_PER_CALL);
  }

  @Override
  public Optional<Features<String>> features() {
    return scale.features(this);
  }

  @Override
  public Optional<Points<String>> points() {
    return scale.points(this);
  }
}
