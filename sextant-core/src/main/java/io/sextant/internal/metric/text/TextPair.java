package io.sextant.internal.metric.text;

/**
 * Two texts in the symbols of the first, for measuring them outside an index.
 *
 * @param kinds the number of symbols, with the 0 that stands for letters the first text lacks
 */
public record TextPair(Symbols first, Symbols second, int kinds) {
  public static TextPair of(String a, String b) {
    String composed = Alphabet.composed(a);
    Alphabet alphabet = new Alphabet();
    alphabet.addAll(composed);
    TextPair pair = new TextPair(new Symbols(), new Symbols(), alphabet.size());
    alphabet.encode(composed, pair.first);
    alphabet.encode(Alphabet.composed(b), pair.second);
    return pair;
  }
}
