package io.sextant.io;

/**
 * How many records of a file gave an object, and why the others gave none.
 *
 * @param empty the records with an empty cell to compare
 * @param keyless the records with an empty key
 * @param tooShort the texts that are shorter than a fragment
 * @param excluded the records that fail a {@linkplain DataReader#where condition}
 */
public record Tally(
    String file, long objects, long empty, long keyless, long tooShort, long excluded) {
  /** Creates the tally of a file that was read without conditions. */
  public Tally(String file, long objects, long empty, long keyless, long tooShort) {
    this(file, objects, empty, keyless, tooShort, 0);
  }
}
