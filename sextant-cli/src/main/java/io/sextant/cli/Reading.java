package io.sextant.cli;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;

/** Reads a table, or the first of its records. */
public interface Reading {
  Dataset<?> read() throws InputException;
}
