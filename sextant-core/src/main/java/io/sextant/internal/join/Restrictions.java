package io.sextant.internal.join;

import org.jspecify.annotations.Nullable;

/**
 * Which objects may match, whatever their distance.
 *
 * @param same keys that must agree, which cut the objects into <em>groups</em>
 * @param different keys that must differ, called <em>labels</em>
 */
public record Restrictions(@Nullable Keying same, @Nullable Keying different) {
  public static final Restrictions NONE = new Restrictions(null, null);

  public Restrictions withSame(Keying keys) {
    return new Restrictions(keys, different);
  }

  public Restrictions withDifferent(Keying keys) {
    return new Restrictions(same, keys);
  }

  /** Returns the group that a left object searches, or a negative number if there is none. */
  public int group(int leftId) {
    return same == null ? 0 : same.left[leftId];
  }

  /** Returns a left object's label, or a negative number if it rules nothing out. */
  public int label(int leftId) {
    return different == null ? Keying.UNMATCHED : different.left[leftId];
  }

  /** Returns whether the labels let two objects match. */
  public boolean allows(int leftId, int rightId) {
    return different == null || different.left[leftId] != different.right[rightId];
  }
}
