package io.sextant.internal.join;

import io.sextant.join.MatchKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which objects may match, whatever their distance.
 *
 * @param same keys that must agree, which divide the objects into <em>groups</em>
 * @param labels the keys that must each differ, and all their combinations, by which allowed
 *     objects are counted. The one at index {@code i} combines the keys whose bits are set in
 *     {@code i + 1}.
 */
public record Restrictions(@Nullable JoinKeys same, List<JoinKeys> labels) {
  public static final Restrictions NONE = new Restrictions(null, List.of());

  /** Each further key doubles the combinations. */
  private static final int MOST_DIFFERENT = 5;

  /** Adds the keys of two sides, which have so many objects. Keys that must agree are replaced. */
  public Restrictions and(MatchKeys left, int leftObjects, MatchKeys right, int rightObjects) {
    if ((left.same() == null) != (right.same() == null)
        || left.different().size() != right.different().size()) {
      throw new IllegalArgumentException("both sides need the same kinds of keys");
    }
    Restrictions all = this;
    if (left.same() != null && right.same() != null) {
      all =
          new Restrictions(
              new JoinKeys(left.same(), right.same()).checked(leftObjects, rightObjects), labels);
    }
    for (int i = 0; i < left.different().size(); i++) {
      JoinKeys keys = new JoinKeys(left.different().get(i), right.different().get(i));
      all = all.withDifferent(keys.checked(leftObjects, rightObjects));
    }
    return all;
  }

  private Restrictions withDifferent(JoinKeys keys) {
    if (Integer.bitCount(labels.size()) == MOST_DIFFERENT) {
      throw new IllegalArgumentException(
          "at most " + MOST_DIFFERENT + " keys can be required to differ");
    }
    List<JoinKeys> all = new ArrayList<>(labels);
    all.add(keys);
    labels.forEach(earlier -> all.add(earlier.and(keys)));
    return new Restrictions(same, List.copyOf(all));
  }

  /** Returns the same restrictions for only some of the right objects. */
  Restrictions onlyRight(int[] ids) {
    return with(keys -> keys.onlyRight(ids));
  }

  /** Returns the same restrictions with the sides swapped. */
  Restrictions swapped() {
    return with(JoinKeys::swapped);
  }

  private Restrictions with(UnaryOperator<JoinKeys> change) {
    return new Restrictions(
        same == null ? null : change.apply(same), labels.stream().map(change).toList());
  }

  /** Returns the group that a left object searches, or a negative number if there is none. */
  public int group(int leftId) {
    return same == null ? 0 : same.left[leftId];
  }

  public boolean hasLabels() {
    return !labels.isEmpty();
  }

  /** Returns a number that right objects share if they agree in all the keys that must differ. */
  public int label(int rightId) {
    return hasLabels() ? labels.getLast().right[rightId] : 0;
  }

  /** Returns whether the labels let two objects match. */
  public boolean allows(int leftId, int rightId) {
    for (int key = 1; key <= labels.size(); key *= 2) {
      JoinKeys keys = labels.get(key - 1);
      if (keys.left[leftId] == keys.right[rightId]) {
        return false;
      }
    }
    return true;
  }
}
