package io.sextant.io;

/**
 * How many records of a file gave an object, and why the others gave none.
 *
 * @param empty the records with an empty cell to compare
 * @param keyless the records with an empty key
 * @param tooShort the texts that are shorter than a fragment
 */
public record Tally(String file, long objects, long empty, long keyless, long tooShort) {}
