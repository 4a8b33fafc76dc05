package io.sextant.internal.metric.tree;

import io.sextant.metric.InvalidObjectException;
import java.text.Normalizer;
import java.util.function.ToIntFunction;

/** Reads bracket notation, without recursion. It is not thread-safe. */
final class BracketParser {
  static final int MOST_NODES = 10_000;
  static final int MOST_LEVELS = 1_000;

  private final ToIntFunction<String> numbering;
  private final StringBuilder label = new StringBuilder();

  /** The nodes not yet closed, each with the number that its first node will get as its span. */
  private final Tree open = new Tree();

  /** Creates a reader that numbers each label by {@code numbering}. */
  BracketParser(ToIntFunction<String> numbering) {
    this.numbering = numbering;
  }

  /** Reads {@code text} into {@code tree}, and returns that. */
  Tree read(String text, Tree tree) {
    tree.size = 0;
    open.size = 0;
    for (int at = 0; at < text.length(); ) {
      char next = text.charAt(at);
      if (Character.isWhitespace(next)) {
        at++;
      } else if (open.size == 0 && tree.size > 0) {
        throw fault("goes on after its root is closed", text, at);
      } else if (next == '{') {
        at = openNode(text, at + 1, tree);
      } else if (open.size == 0) {
        throw fault("does not start with {", text, at);
      } else if (next == '}') {
        closeNode(tree);
        at++;
      } else {
        throw fault("has text after a child", text, at);
      }
    }
    if (open.size > 0 || tree.size == 0) {
      throw notATree(open.size == 0 ? "is blank" : "leaves " + open.size + " { unclosed");
    }
    return tree;
  }

  /** Reads the label that starts at {@code at}, and returns where it ends. */
  private int openNode(String text, int at, Tree tree) {
    if (open.size == MOST_LEVELS) {
      throw new InvalidObjectException("is a tree deeper than the limit of 1,000 levels");
    } else if (open.size + tree.size == MOST_NODES) {
      throw new InvalidObjectException("is a tree larger than the limit of 10,000 nodes");
    }
    label.setLength(0);
    for (; at < text.length() && !isBrace(text.charAt(at)); at++) {
      boolean escapes =
          text.charAt(at) == '\\'
              && at + 1 < text.length()
              && (isBrace(text.charAt(at + 1)) || text.charAt(at + 1) == '\\');
      label.append(text.charAt(escapes ? ++at : at));
    }
    open.resize(open.size + 1);
    open.labels[open.size - 1] =
        numbering.applyAsInt(Normalizer.normalize(label.toString().strip(), Normalizer.Form.NFC));
    open.spans[open.size - 1] = tree.size;
    return at;
  }

  private void closeNode(Tree tree) {
    open.size--;
    tree.resize(tree.size + 1);
    tree.labels[tree.size - 1] = open.labels[open.size];
    tree.spans[tree.size - 1] = tree.size - open.spans[open.size];
  }

  private static boolean isBrace(char letter) {
    return letter == '{' || letter == '}';
  }

  private static InvalidObjectException fault(String problem, String text, int at) {
    return notATree(problem + ", at character " + (text.codePointCount(0, at) + 1));
  }

  private static InvalidObjectException notATree(String problem) {
    return new InvalidObjectException(
        "is not a tree: it "
            + problem
            + ". Write {label{child}{child}}, with \\{ and \\} in labels");
  }
}
