package io.sextant.internal.metric.text;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Numbers code points from 1, in the order they were added, so that tables by symbol are small.
 * Symbol 0 stands for every code point that was never added.
 */
public final class Alphabet {
  private static final int PAGE_BITS = 8;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
  private static final int[] EMPTY_PAGE = new int[PAGE_MASK + 1];
  private static final char FIRST_COMBINING_MARK = 0x300;

  /** The first page, which holds all the letters of most texts. */
  private final int[] latin = EMPTY_PAGE.clone();

  private int[][] pages = {latin};
  private int[] codePoints = new int[32];
  private int size = 1;

  /** Returns the code points of all {@code parts} in rising order, however they were shared out. */
  static Alphabet union(Iterable<Alphabet> parts) {
    BitSet all = new BitSet();
    for (Alphabet part : parts) {
      for (int symbol = 1; symbol < part.size; symbol++) {
        all.set(part.codePoints[symbol]);
      }
    }
    Alphabet union = new Alphabet();
    for (int code = all.nextSetBit(0); code >= 0; code = all.nextSetBit(code + 1)) {
      union.add(code);
    }
    return union;
  }

  void save(Saver out) {
    out.writeInts(Arrays.copyOfRange(codePoints, 1, size));
  }

  static Alphabet open(Loader in) {
    Alphabet alphabet = new Alphabet();
    for (int codePoint : in.readInts()) {
      in.require(Character.isValidCodePoint(codePoint), "a letter is no code point");
      alphabet.add(codePoint);
    }
    return alphabet;
  }

  /** Returns {@code text} in the form in which it is compared: itself, if that is its form. */
  public static String composed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= FIRST_COMBINING_MARK) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** Returns the code points of {@code text}, in the form in which it is compared. */
  public static int[] codePoints(String text) {
    String composed = composed(text);
    int[] all = new int[composed.codePointCount(0, composed.length())];
    for (int i = 0, at = 0; i < all.length; at += Character.charCount(all[i++])) {
      all[i] = composed.codePointAt(at);
    }
    return all;
  }

  /** Returns the number of symbols, with symbol 0. */
  public int size() {
    return size;
  }

  public int codePoint(int symbol) {
    return codePoints[symbol];
  }

  public int symbol(int codePoint) {
    int page = codePoint >>> PAGE_BITS;
    return page < pages.length ? pages[page][codePoint & PAGE_MASK] : 0;
  }

  /**
   * Returns whether a text has only Latin-1 letters that were added. Composing leaves it as it is.
   */
  boolean coversInLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit > PAGE_MASK || latin[unit] == 0) {
        return false;
      }
    }
    return true;
  }

  /** Adds the code points of {@code text}, and returns how many it has. */
  int addAll(String text) {
    int length = 0;
    for (int i = 0; i < text.length(); length++) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      if (symbol(codePoint) == 0) {
        add(codePoint);
      }
    }
    return length;
  }

  /** Puts the symbols of {@code text} in {@code out}. */
  void encode(String text, Symbols out) {
    int[] symbols = out.reserve(text.length());
    int length = 0;
    for (char unit; length < text.length() && (unit = text.charAt(length)) <= PAGE_MASK; ) {
      symbols[length++] = latin[unit];
    }
    for (int i = length; i < text.length(); length++) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      symbols[length] = symbol(codePoint);
    }
    out.length = length;
  }

  @SuppressWarnings("ReferenceEquality") // All empty pages are one array.
  private void add(int codePoint) {
    int page = codePoint >>> PAGE_BITS;
    if (page >= pages.length) {
      int known = pages.length;
      pages = Arrays.copyOf(pages, page + 1);
      Arrays.fill(pages, known, pages.length, EMPTY_PAGE);
    }
    if (pages[page] == EMPTY_PAGE) {
      pages[page] = EMPTY_PAGE.clone();
    }
    if (size == codePoints.length) {
      codePoints = Arrays.copyOf(codePoints, 2 * size);
    }
    codePoints[size] = codePoint;
    pages[page][codePoint & PAGE_MASK] = size++;
  }
}
