package io.sextant.duel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A tree with labels of one letter, and the recursion that defines the edit distance. */
public record NaiveTree(char label, List<NaiveTree> children) {
  /** Grows a tree in which each new node hangs from one of the last {@code reach}, on any side. */
  public static NaiveTree random(Random random, int nodes, int labels, int reach) {
    List<NaiveTree> all = new ArrayList<>();
    for (int i = 0; i < nodes; i++) {
      int letter = random.nextInt(labels);
      all.add(
          new NaiveTree((char) (letter < 26 ? 'a' + letter : 0x5000 + letter), new ArrayList<>()));
      if (i > 0) {
        List<NaiveTree> siblings = all.get(random.nextInt(Math.max(0, i - reach), i)).children;
        siblings.add(random.nextInt(siblings.size() + 1), all.get(i));
      }
    }
    return all.getFirst();
  }

  public String brackets() {
    return "{" + label + String.join("", children.stream().map(NaiveTree::brackets).toList()) + "}";
  }

  public static double distance(String a, String b) {
    return new Forests(a, b).distance(0, a.length(), 0, b.length());
  }

  /** A forest is the nodes that open in a range of the text, and close in it. */
  private static final class Forests {
    private final String a;
    private final String b;
    private final Map<Long, Integer> known = new HashMap<>();

    Forests(String a, String b) {
      this.a = a;
      this.b = b;
    }

    /** Deletes the first root of either forest, or maps one to the other. */
    int distance(int fromA, int toA, int fromB, int toB) {
      int rootA = opening(a, fromA, toA);
      int rootB = opening(b, fromB, toB);
      if (rootA == toA || rootB == toB) {
        return nodes(a, rootA, toA) + nodes(b, rootB, toB);
      }
      long key = (((long) rootA * 1009 + toA) * 1009 + rootB) * 1009 + toB;
      Integer found = known.get(key);
      if (found == null) {
        int endA = closing(a, rootA);
        int endB = closing(b, rootB);
        int mapped =
            (a.charAt(rootA + 1) == b.charAt(rootB + 1) ? 0 : 1)
                + distance(rootA + 1, endA, rootB + 1, endB)
                + distance(endA, toA, endB, toB);
        int deleted =
            Math.min(distance(rootA + 1, toA, rootB, toB), distance(rootA, toA, rootB + 1, toB));
        found = Math.min(mapped, deleted + 1);
        known.put(key, found);
      }
      return found;
    }

    private static int opening(String text, int from, int to) {
      int at = text.indexOf('{', from, to);
      return at < 0 ? to : at;
    }

    private static int closing(String text, int root) {
      int at = root;
      for (int depth = 1; depth > 0; ) {
        at++;
        depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      }
      return at;
    }

    private static int nodes(String text, int from, int to) {
      int nodes = 0;
      for (int at = from; at < to; at++) {
        nodes += text.charAt(at) == '{' ? 1 : 0;
      }
      return nodes;
    }
  }
}
