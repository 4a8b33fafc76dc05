package io.sextant.internal.metric.text;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packed texts.
 *
 * @param symbols each text in the form in which it is compared
 * @param spellings the UTF-16 units of each text that came in another form, and an empty row for
 *     each other; null if there is no such text
 */
record Texts(Alphabet alphabet, Sequences symbols, @Nullable Sequences spellings) {
  static Texts pack(List<? extends String> items, Workers workers) {
    Alphabet alphabet = new Alphabet();
    String[] composed = new String[items.size()];
    int[] lengths = new int[composed.length];
    int[] spelledLengths = new int[composed.length];
    long total = 0;
    long spelledTotal = 0;
    for (int row = 0; row < composed.length; row++) {
      String text = items.get(row);
      composed[row] = Alphabet.composed(text);
      lengths[row] = alphabet.addAll(composed[row]);
      spelledLengths[row] = composed[row].equals(text) ? 0 : text.length();
      total += lengths[row];
      spelledTotal += spelledLengths[row];
    }
    workers.checkCancelled();
    Numbers.Writer symbols = new Numbers.Writer(total, alphabet.size() - 1);
    Numbers.Writer spellings = new Numbers.Writer(spelledTotal, Character.MAX_VALUE);
    Symbols buffer = new Symbols();
    for (int row = 0; row < composed.length; row++) {
      alphabet.encode(composed[row], buffer);
      for (int i = 0; i < buffer.length; i++) {
        symbols.add(buffer.values[i]);
      }
      for (int i = 0; i < spelledLengths[row]; i++) {
        spellings.add(items.get(row).charAt(i));
      }
    }
    return new Texts(
        alphabet,
        Sequences.of(lengths, symbols.finish()),
        spelledTotal == 0 ? null : Sequences.of(spelledLengths, spellings.finish()));
  }

  /** Returns a row's text as it was given. */
  String get(int row, Symbols buffer) {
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

  void encode(String query, Symbols out) {
    alphabet.encode(Alphabet.composed(query), out);
  }

  boolean same(int row, int other) {
    return symbols.same(row, other) && (spellings == null || spellings.same(row, other));
  }

  Texts select(int[] rows, Workers workers) {
    return new Texts(
        alphabet,
        symbols.select(rows, workers),
        spellings == null ? null : spellings.select(rows, workers));
  }

  long bytes() {
    return symbols.bytes() + (spellings == null ? 0 : spellings.bytes());
  }
}
