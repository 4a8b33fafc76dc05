package io.sextant.spark.internal.task;

import io.sextant.spark.internal.item.Link;
import java.util.Iterator;

/** The pairs within the radius that a part of a task finds. Each is read once, in one way. */
interface PairSource {
  long count();

  Iterator<Link> links();
}
