package io.sextant.bench.harness;

/** A hit as a tool reports it: the object's position in the input, and its distance. */
public record ToolHit(int id, double distance) {}
