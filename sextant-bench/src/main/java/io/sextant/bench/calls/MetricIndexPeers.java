package io.sextant.bench.calls;

import com.eatthepath.jvptree.DistanceFunction;
import elki.data.type.SimpleTypeInformation;
import elki.database.ids.DBIDIter;
import elki.database.ids.DBIDRange;
import elki.database.ids.DBIDUtil;
import elki.database.ids.DoubleDBIDList;
import elki.database.ids.DoubleDBIDListIter;
import elki.database.query.distance.DistanceQuery;
import elki.database.query.knn.KNNSearcher;
import elki.database.query.range.RangeSearcher;
import elki.database.relation.MaterializedRelation;
import elki.database.relation.Relation;
import elki.distance.Distance;
import elki.distance.PrimitiveDistance;
import elki.index.KNNIndex;
import elki.index.RangeIndex;
import elki.index.tree.metrical.covertree.CoverTree;
import elki.index.tree.metrical.vptree.VPTree;
import elki.utilities.random.RandomFactory;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.ToolHit;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import smile.neighbor.Neighbor;

/** Other libraries' indexes for any metric. Each method builds one, with its default settings. */
final class MetricIndexPeers<T> {
  private static final RandomFactory SEED = new RandomFactory(1);
  private static final int VP_SAMPLE = 10;
  private static final int VP_LEAF = 8;
  private static final double COVER_EXPANSION = 1.3;
  private static final int COVER_LEAF = 10;

  private final List<T> items;
  private final SearchLimit goal;

  /** For jvptree, which returns objects. It is made first, so that no index is charged for it. */
  private final IdentityHashMap<T, Integer> ids = new IdentityHashMap<>();

  MetricIndexPeers(List<T> items, SearchLimit goal) {
    this.items = items;
    this.goal = goal;
    items.forEach(item -> ids.put(item, ids.size()));
  }

  Function<T, List<ToolHit>> elkiVpTree(Metric<T> metric) {
    return elki(metric, (data, distance) -> new VPTree<>(data, distance, SEED, VP_SAMPLE, VP_LEAF));
  }

  Function<T, List<ToolHit>> elkiCoverTree(Metric<T> metric) {
    return elki(
        metric, (data, distance) -> new CoverTree<>(data, distance, COVER_EXPANSION, COVER_LEAF));
  }

  private <I extends RangeIndex<T> & KNNIndex<T>> Function<T, List<ToolHit>> elki(
      Metric<T> metric, BiFunction<Relation<T>, Distance<T>, I> create) {
    ElkiDistance<T> distance = new ElkiDistance<>(metric);
    DBIDRange range = DBIDUtil.generateStaticDBIDRange(items.size());
    MaterializedRelation<T> data =
        new MaterializedRelation<>(distance.getInputTypeRestriction(), range);
    for (DBIDIter id = range.iter(); id.valid(); id.advance()) {
      data.insert(id, items.get(range.getOffset(id)));
    }
    I index = create.apply(data, distance);
    index.initialize();
    DistanceQuery<T> measure = distance.instantiate(data);
    return switch (goal) {
      case SearchLimit.Within(double radius) -> {
        RangeSearcher<T> searcher = index.rangeByObject(measure, radius, 0);
        yield query -> matches(searcher.getRange(query, radius), range);
      }
      case SearchLimit.Nearest(int k) -> {
        KNNSearcher<T> searcher = index.kNNByObject(measure, k, 0);
        // ELKI also returns all that tie with the last.
        yield query -> matches(searcher.getKNN(query, k), range).subList(0, k);
      }
    };
  }

  private static List<ToolHit> matches(DoubleDBIDList hits, DBIDRange range) {
    List<ToolHit> matches = new ArrayList<>();
    for (DoubleDBIDListIter hit = hits.iter(); hit.valid(); hit.advance()) {
      matches.add(new ToolHit(range.getOffset(hit), hit.doubleValue()));
    }
    return matches;
  }

  Function<T, List<ToolHit>> smileCoverTree(Metric<T> metric) {
    smile.neighbor.CoverTree<T, T> tree = smile.neighbor.CoverTree.of(items, metric::distance);
    return query -> {
      List<Neighbor<T, T>> hits = new ArrayList<>();
      switch (goal) {
        case SearchLimit.Within(double radius) -> tree.search(query, radius, hits);
        case SearchLimit.Nearest(int k) -> hits.addAll(List.of(tree.search(query, k)));
      }
      return hits.stream().map(hit -> new ToolHit(hit.index(), hit.distance())).toList();
    };
  }

  Function<T, List<ToolHit>> jvptree(Metric<T> metric) {
    DistanceFunction<T> distance = metric::distance;
    var tree = new com.eatthepath.jvptree.VPTree<T, T>(distance, items);
    return query -> {
      List<T> hits =
          switch (goal) {
            case SearchLimit.Within(double radius) -> tree.getAllWithinDistance(query, radius);
            case SearchLimit.Nearest(int k) -> tree.getNearestNeighbors(query, k);
          };
      return hits.stream()
          .map(hit -> new ToolHit(Objects.requireNonNull(ids.get(hit)), Double.NaN))
          .toList();
    };
  }

  private record ElkiDistance<T>(Metric<T> metric) implements PrimitiveDistance<T> {
    @Override
    public double distance(T a, T b) {
      return metric.distance(a, b);
    }

    @Override
    public boolean isMetric() {
      return true;
    }

    @Override
    public SimpleTypeInformation<T> getInputTypeRestriction() {
      return new SimpleTypeInformation<>(Object.class);
    }
  }
}
