package io.sextant.internal.metric.text;

import java.util.ArrayList;
import java.util.List;

/** Cuts a text, in the form in which it is compared, into tokens. They may repeat. */
public final class TextTokens {
  /** The readers refuse this character, so no text from a file has it. */
  private static final String PAD = "\0";

  private TextTokens() {}

  /** Returns whether a character lies between words. */
  public static boolean isBlank(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  /** Returns the runs of characters between white space, no-break spaces included. */
  public static List<String> words(String text) {
    String composed = Alphabet.composed(text);
    List<String> words = new ArrayList<>();
    for (int start = 0, i = 0; i <= composed.length(); i++) {
      char c = i < composed.length() ? composed.charAt(i) : ' ';
      if (isBlank(c)) {
        if (i > start) {
          words.add(composed.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /** Returns every run of {@code q} code points, with {@code q - 1} pads at either end. */
  public static List<String> grams(String text, int q) {
    String pads = PAD.repeat(q - 1);
    String padded = pads + Alphabet.composed(text) + pads;
    List<String> grams = new ArrayList<>(padded.length());
    for (int start = 0, end = pads.length(); end < padded.length(); ) {
      end += Character.charCount(padded.codePointAt(end));
      grams.add(padded.substring(start, end));
      start += Character.charCount(padded.codePointAt(start));
    }
    return grams;
  }
}
