package io.sextant.spark.internal.item;

import java.io.Serializable;

/** A pair of items by their numbers, and the distance from the left one to the right one. */
public record Link(long left, long right, double distance) implements Serializable {}
