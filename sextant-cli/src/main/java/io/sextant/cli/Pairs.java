package io.sextant.cli;

import io.sextant.join.PairConsumer;
import java.io.IOException;

/** Where the pairs of a search or a join go. They come in the order of the left objects. */
interface Pairs extends PairConsumer {
  /** Writes the last pairs, and returns the number of all. */
  long finish() throws IOException;
}
