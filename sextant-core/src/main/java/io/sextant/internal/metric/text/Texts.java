package io.sextant.internal.metric.text;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Packed texts.
 *
 * @param symbols each text in the form in which it is compared
 * @param spellings the UTF-16 units of each text that came in another form, and an empty row for
 *     each other; null if there is no such text
 * @param packedLength the mean length when they were packed. Like {@code grams}, it outlasts
 *     selecting and saving, so that a text's features stay the same.
 * @param grams the runs of letters that suited them then
 */
public record Texts(
    Alphabet alphabet,
    Sequences symbols,
    @Nullable Sequences spellings,
    double packedLength,
    Grams grams) {
  public static Texts pack(List<? extends String> items, Workers workers) {
    // Only the texts that composing changes, since the list may not keep the others as objects.
    @Nullable String[] composed = new String[items.size()];
    int[] lengths = new int[composed.length];
    int[] spelledLengths = new int[composed.length];
    Queue<Alphabet> seen = new ConcurrentLinkedQueue<>();
    AtomicBoolean respelled = new AtomicBoolean();
    workers.splitWith(
        composed.length,
        () -> {
          Alphabet letters = new Alphabet();
          seen.add(letters);
          return (from, to) -> {
            for (int row = from; row < to; row++) {
              String text = items.get(row);
              if (letters.coversInLatin1(text)) {
                lengths[row] = text.length();
                continue;
              }
              String normal = Alphabet.composed(text);
              lengths[row] = letters.addAll(normal);
              if (!normal.equals(text)) {
                composed[row] = normal;
                spelledLengths[row] = text.length();
                respelled.set(true);
              }
            }
          };
        });
    Alphabet alphabet = Alphabet.union(seen);
    Sequences symbols =
        Sequences.write(
            lengths,
            alphabet.size() - 1,
            workers,
            () -> {
              Symbols buffer = new Symbols();
              return row -> {
                String normal = composed[row];
                alphabet.encode(normal == null ? items.get(row) : normal, buffer);
                return buffer.values;
              };
            });
    IntFunction<int[]> units = row -> items.get(row).chars().limit(spelledLengths[row]).toArray();
    return new Texts(
        alphabet,
        symbols,
        respelled.get()
            ? Sequences.write(spelledLengths, Character.MAX_VALUE, workers, () -> units)
            : null,
        symbols.meanLength(),
        Grams.choose(alphabet, symbols));
  }

  void save(Saver out) {
    alphabet.save(out);
    out.writeSequences(symbols);
    out.writeBoolean(spellings != null);
    if (spellings != null) {
      out.writeSequences(spellings);
    }
    out.writeDouble(packedLength);
    grams.save(out);
  }

  static Texts open(Loader in) {
    return new Texts(
        Alphabet.open(in),
        in.readSequences(),
        in.readBoolean() ? in.readSequences() : null,
        in.readDouble(),
        Grams.open(in));
  }

  /** Returns a row's text as it was given. */
  public String get(int row, Symbols buffer) {
    if (spellings != null && spellings.length(row) > 0) {
      buffer.load(spellings, row);
    } else {
      buffer.load(symbols, row);
      for (int i = 0; i < buffer.length; i++) {
        buffer.values[i] = alphabet.codePoint(buffer.values[i]);
      }
    }
    return new String(buffer.values, 0, buffer.length);
  }

  public void encode(String query, Symbols out) {
    alphabet.encode(Alphabet.composed(query), out);
  }

  boolean same(int row, int other) {
    return symbols.same(row, other) && (spellings == null || spellings.same(row, other));
  }

  Texts select(int[] rows, Workers workers) {
    return new Texts(
        alphabet,
        symbols.select(rows, workers),
        spellings == null ? null : spellings.select(rows, workers),
        packedLength,
        grams);
  }

  long bytes() {
    return symbols.bytes() + (spellings == null ? 0 : spellings.bytes());
  }
}
