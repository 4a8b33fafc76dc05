package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.term.TermVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Counts the terms of one text at a time. It lists those that the weights know by rising number,
 * and then the unseen ones alphabetically. Every sum over a text's terms runs in that order.
 */
final class TermCounter {
  private final TermWeights weights;
  private final TermSpans spans;

  /** Numbers an unseen term from 0, or gives a negative number to leave it unlisted. */
  private final ToIntFunction<String> unseenNumbers;

  private final List<String> unseen = new ArrayList<>();
  private int[] known = {};

  /** How often each term of the last text's list occurs. */
  int[] counts = {};

  TermCounter(int q, TermWeights weights, ToIntFunction<String> unseenNumbers) {
    this.weights = weights;
    this.unseenNumbers = unseenNumbers;
    spans = new TermSpans(q);
  }

  /** Puts the text's TF-IDF vector in {@code out}, with unseen terms numbered after the others. */
  void read(String text, TermVector out) {
    spans.cut(text);
    if (known.length < spans.size) {
      known = new int[spans.starts.length];
      counts = new int[known.length];
    }
    unseen.clear();
    int size = 0;
    for (int i = 0; i < spans.size; i++) {
      known[size] = weights.find(spans.text, spans.starts[i], spans.ends[i]);
      if (known[size] == TermTable.ABSENT) {
        unseen.add(spans.text.substring(spans.starts[i], spans.ends[i]));
      } else {
        size++;
      }
    }
    Arrays.sort(known, 0, size);
    out.clear();
    out.reserve(spans.size);
    for (int from = 0, to = 1; from < size; to++) {
      if (to == size || known[to] != known[from]) {
        add(known[from], to - from, weights.weight(known[from]), out);
        from = to;
      }
    }
    if (!unseen.isEmpty()) {
      addUnseen(out);
    }
  }

  private void addUnseen(TermVector out) {
    unseen.sort(null);
    for (int from = 0, to = 1; from < unseen.size(); to++) {
      if (to == unseen.size() || !unseen.get(to).equals(unseen.get(from))) {
        int number = unseenNumbers.applyAsInt(unseen.get(from));
        int term = number < 0 ? number : weights.size() + number;
        add(term, to - from, weights.weight(weights.size()), out);
        from = to;
      }
    }
  }

  private void add(int term, int count, double weight, TermVector out) {
    counts[out.size] = count;
    out.add(term, count * weight);
  }
}
