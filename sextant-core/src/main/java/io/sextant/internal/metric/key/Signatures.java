package io.sextant.internal.metric.key;

/**
 * Keys that need no store, for joins across machines: if two objects are within a radius, a probe
 * of the first is a key of the second. Both depend on nothing but the object and the sample that
 * this was fitted to, and hold for objects unlike any in the sample. It is not thread-safe.
 *
 * <p>Signatures that are <em>one way</em> promise that only for one of the two orders of a pair,
 * which takes fewer keys or probes.
 */
@FunctionalInterface
public interface Signatures<T> {
  /** Adds an object's keys, at least one, and its probes, which include them. */
  void sign(T object, KeyList keys, KeyList probes);
}
