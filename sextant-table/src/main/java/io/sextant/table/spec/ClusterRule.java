package io.sextant.table.spec;

import io.sextant.cluster.Clustering;
import java.util.Locale;

/** How close records form groups. {@link Clustering} defines each rule. */
public enum ClusterRule {
  /** Each record joins the nearest earlier representative, or becomes one. */
  LEADER,
  /** A group is all that a chain of neighbours connects. */
  COMPONENTS,
  /** The records with the most neighbours become representatives first. */
  BUTINA,
  /** Frequent records absorb rare ones. */
  DIRECTIONAL,
  /** DBSCAN, in which a noise record represents itself. */
  DBSCAN,
  /** HDBSCAN, which needs no radius. A noise record represents itself. */
  HDBSCAN;

  /** Returns the name in lower case. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
