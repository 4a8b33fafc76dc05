package io.sextant.internal.search;

/** The rows that a query found, with their distances, in no useful order. */
public interface NeighbourRows {
  int size();

  int row(int place);

  double distance(int place);
}
