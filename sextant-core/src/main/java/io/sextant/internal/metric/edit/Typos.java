package io.sextant.internal.metric.edit;

import io.sextant.internal.kernel.text.EditRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Guesses which name was meant, for the message that refuses a mistyped one. */
public final class Typos {
  private static final int LONGEST_NAME = 100;
  private static final int MOST_GUESSES = 3;
  private static final int UNLIKE = Integer.MAX_VALUE;

  private Typos() {}

  /** Returns "did you mean …?", or else a clause that lists all the names as they print. */
  public static String advice(String typed, Iterable<?> names) {
    List<String> all = new ArrayList<>();
    names.forEach(name -> all.add(name.toString()));
    return guess(typed, all).orElse("choose one of " + String.join(", ", all));
  }

  /** Returns "did you mean …?" with the names most like {@code typed}, if any is like it. */
  public static Optional<String> guess(String typed, Iterable<String> names) {
    List<String> best = new ArrayList<>();
    int least = UNLIKE;
    for (String name : names) {
      int difference = difference(bare(typed), bare(name));
      if (difference < least) {
        least = difference;
        best.clear();
      }
      if (difference == least && best.size() < MOST_GUESSES) {
        best.add(name);
      }
    }
    return least == UNLIKE
        ? Optional.empty()
        : Optional.of("did you mean " + String.join(" or ", best) + "?");
  }

  /** A third of the letters may be wrong. A part of a name ranks between one edit and two. */
  private static int difference(String typed, String name) {
    if (Math.max(typed.length(), name.length()) > LONGEST_NAME) {
      return UNLIKE;
    }
    int edits = (int) new EditDistance(EditRule.OSA).distance(typed, name);
    int byEdits = edits <= (typed.length() + 1) / 3 ? 2 * edits : UNLIKE;
    return typed.length() >= 3 && name.contains(typed) ? Math.min(byEdits, 3) : byEdits;
  }

  private static String bare(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replaceFirst("^-+", "");
  }
}
