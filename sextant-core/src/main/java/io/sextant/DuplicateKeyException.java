package io.sextant;

/** An added object's key is already in the index, or comes twice among the added ones. */
public final class DuplicateKeyException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String key;
  private final long position;

  /** Makes an exception for the object at {@code position} in its call. */
  public DuplicateKeyException(String key, long position) {
    super("item " + position + " has the key \"" + key + "\", which is already taken");
    this.key = key;
    this.position = position;
  }

  /** Returns the key that is taken. */
  public String key() {
    return key;
  }

  /** Returns the place of the refused object among those of its call, from 0. */
  public long position() {
    return position;
  }
}
