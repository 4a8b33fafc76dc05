package io.sextant.internal.quality;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.JoinStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds the k nearest partners of sampled left objects. */
final class NearestPartners<T> {
  /** A right object, or one that equals it. */
  record Partner(int id, double distance) {}

  private final ProfileSides<T> sides;
  private final JoinIndex<T> index;
  private final int k;

  NearestPartners(ProfileSides<T> sides, JoinInput<T> source, int queries, int k) {
    this.sides = sides;
    this.k = k;
    SearchGoal goal = SearchGoal.EVERYTHING.withK(k);
    index = new JoinIndex<>(source, sides.keys(), queries, goal, source.config().execution());
  }

  /** Returns each object's partners from the nearest on, which may be fewer than k, or none. */
  List<List<Partner>> of(int... ids) {
    List<List<Partner>> all = new ArrayList<>();
    index
        .batchOf(sides.leftAt(ids))
        .<List<Partner>>run(
            "searching",
            () ->
                (searcher, step, query) ->
                    sides.search(
                        index,
                        searcher,
                        ids[step],
                        query,
                        near -> list(ids[step], near),
                        List.of()),
            (partners, _) -> all.add(partners));
    return all;
  }

  private List<Partner> list(int leftId, NeighbourRows near) {
    List<Partner> partners = new ArrayList<>();
    for (int i = 0; i < near.size(); i++) {
      int copies = Math.min(k, sides.partners(index, near.row(i), leftId));
      partners.addAll(
          Collections.nCopies(copies, new Partner(index.id(near.row(i), 0), near.distance(i))));
    }
    partners.sort(Comparator.comparingDouble(Partner::distance).thenComparingInt(Partner::id));
    return List.copyOf(partners.subList(0, Math.min(k, partners.size())));
  }

  /** Returns the work done so far. */
  JoinStatistics work() {
    return index.statistics(0);
  }
}
