package io.sextant.internal.index;

/** A file of a saved index, as its commit point knows it. */
record FileRef(long number, long bytes, long checksum) {}
