package io.sextant.internal.join;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A key for each object on each side of a join, as numbers that are equal where the keys are. */
final class JoinKeys {
  /** The number of a left key that no right object has. */
  static final int UNMATCHED = -1;

  final int[] left;
  final int[] right;

  /** The number of different keys on the right. */
  final int count;

  @SuppressWarnings("ReferenceEquality") // One list for both sides is numbered once.
  JoinKeys(List<?> leftKeys, List<?> rightKeys) {
    Map<@Nullable Object, Integer> numbers = new HashMap<>();
    right =
        rightKeys.stream()
            .mapToInt(key -> numbers.computeIfAbsent(key, _ -> numbers.size()))
            .toArray();
    left =
        leftKeys == rightKeys
            ? right
            : leftKeys.stream().mapToInt(key -> numbers.getOrDefault(key, UNMATCHED)).toArray();
    count = numbers.size();
  }

  /** Returns these keys for only some of the right objects. */
  JoinKeys onlyRight(int[] ids) {
    return new JoinKeys(boxed(left), Arrays.stream(ids).mapToObj(id -> right[id]).toList());
  }

  JoinKeys swapped() {
    return new JoinKeys(boxed(right), boxed(left));
  }

  private static List<Integer> boxed(int[] keys) {
    return Arrays.stream(keys).boxed().toList();
  }

  /** Returns keys that are equal where both these and the others are. */
  JoinKeys and(JoinKeys other) {
    return new JoinKeys(paired(left, other.left), paired(right, other.right));
  }

  private static List<Long> paired(int[] first, int[] second) {
    return IntStream.range(0, first.length)
        .mapToObj(id -> ((long) first[id] << Integer.SIZE) + second[id])
        .toList();
  }

  /** Returns this, or throws unless there is one key for each object. */
  JoinKeys checked(int leftObjects, int rightObjects) {
    check(left.length, leftObjects);
    check(right.length, rightObjects);
    return this;
  }

  private static void check(int keys, int objects) {
    if (keys != objects) {
      throw new IllegalArgumentException("there are " + keys + " keys for " + objects + " objects");
    }
  }
}
