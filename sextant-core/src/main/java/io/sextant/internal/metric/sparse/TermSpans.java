package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.TextTokens;
import java.io.Serializable;

/**
 * Cuts one text at a time into the terms of TF-IDF, as ranges of {@link #text}. A text that would
 * have none is one term, so that it is at 0 from an equal text and at 1 from any other.
 */
final class TermSpans implements Serializable {
  private static final long serialVersionUID = 1;

  private final int q;

  /** The text in its composed form, with a blank at each end. */
  String text = "";

  int[] starts = {};
  int[] ends = {};
  int size;

  /** Cuts runs of {@code q} code points, or words if that is 0. */
  TermSpans(int q) {
    this.q = q;
  }

  void cut(String given) {
    text = " " + Alphabet.composed(given) + " ";
    if (starts.length < text.length()) {
      starts = new int[text.length() + text.length() / 2];
      ends = new int[starts.length];
    }
    size = 0;
    if (q == 0) {
      cutWords();
    } else {
      cutGrams();
    }
    if (size == 0) {
      add(0, text.length());
    }
  }

  private void cutWords() {
    for (int start = 0, i = 0; i < text.length(); i++) {
      if (TextTokens.isBlank(text.charAt(i))) {
        if (i > start) {
          add(start, i);
        }
        start = i + 1;
      }
    }
  }

  private void cutGrams() {
    for (int letters = 0, at = 0; at < text.length(); ) {
      starts[letters++] = at;
      at += Character.charCount(text.codePointAt(at));
      if (letters >= q) {
        ends[size++] = at;
      }
    }
  }

  private void add(int start, int end) {
    starts[size] = start;
    ends[size++] = end;
  }
}
