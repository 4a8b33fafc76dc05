package io.sextant.spark.internal.join;

import java.util.Iterator;

/** The pairs within the radius that a part of a task finds. Each is read once, in one way. */
interface Pairs {
  long count();

  Iterator<Link> links();
}
