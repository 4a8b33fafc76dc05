package io.sextant.internal.search;

/**
 * The objects that were removed from one segment.
 *
 * @param ids by the segment's own ids
 * @param rows the rows that have lost an object. Any other row is searched without reading its ids.
 */
public record Removed(int count, Marks ids, Marks rows) {}
