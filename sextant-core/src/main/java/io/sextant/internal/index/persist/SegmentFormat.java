package io.sextant.internal.index.persist;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.embedding.EmbeddedBounds;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.filter.keys.KeyTable;
import io.sextant.internal.filter.mvp.MvpTree;
import io.sextant.internal.filter.overlap.OverlapFilter;
import io.sextant.internal.filter.pivot.PivotTable;
import io.sextant.internal.filter.projection.BlockFilter;
import io.sextant.internal.filter.projection.ProjectionFilter;
import io.sextant.internal.filter.simplex.SimplexFilter;
import io.sextant.internal.index.build.PointSegment;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Loader;
import io.sextant.run.Execution;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/**
 * Opens what {@link Segment#save} wrote. Opening does no work in proportion to the rows. A filter
 * that this release does not know is passed over: the segment is scanned until a merge builds it
 * anew from the objects.
 */
public final class SegmentFormat<T> {
  private final IndexConfig<T> config;
  private final StoreFormat<T> stores;

  /** The embedding's calls that any opened segment has reported, so that none counts twice. */
  private final AtomicLong reportedCalls = new AtomicLong();

  public SegmentFormat(IndexConfig<T> config, StoreFormat<T> stores) {
    this.config = config;
    this.stores = stores;
  }

  StoreFormat<T> stores() {
    return stores;
  }

  public Segment<T> open(Loader in) {
    Store<T> store = stores.open(in);
    RowIds ids = new RowIds(in.readNumbers(), in.readBoolean() ? in.readNumbers() : null);
    in.require(ids.ids().bytes() >= store.size(), "it has more rows than ids");
    Fitting fitting = Fitting.open(in);
    AccessPath<T> main = openMain(in.readPart(), store, ids);
    KeyTables<T> tables = KeyTables.of(main, config.metric().facts(), config.settings(), null);
    for (int left = in.readCount(); left > 0; left--) {
      double radius = in.readDouble();
      Loader.Part part = in.readPart();
      if (tables != null && knownTag(part).equals(KeyTable.TAG)) {
        tables.adopt(radius, KeyTable.open(part.body(), store));
      }
    }
    return new Segment<>(main, tables, fitting);
  }

  private static String knownTag(Loader.Part part) {
    return part.version() == Filter.VERSION ? part.tag() : Scan.TAG;
  }

  private AccessPath<T> openMain(Loader.Part part, Store<T> store, RowIds ids) {
    Loader in = part.body();
    BiFunction<Plan, Filter<T>, AccessPath<T>> path =
        (plan, filter) -> new AccessPath<>(plan, store, filter, ids);
    return switch (knownTag(part)) {
      case OverlapFilter.TAG -> path.apply(Plan.OVERLAP, OverlapFilter.open(in, store));
      case ProjectionFilter.TAG -> path.apply(Plan.PROJECTION, ProjectionFilter.open(in, store));
      case BlockFilter.TAG -> path.apply(Plan.PROJECTION, BlockFilter.open(in, store));
      case PivotTable.TAG -> path.apply(Plan.PIVOTS, PivotTable.open(in, store, stores));
      case SimplexFilter.TAG -> path.apply(Plan.PIVOTS, SimplexFilter.open(in, store, stores));
      case MvpTree.TAG -> path.apply(Plan.MVP, MvpTree.open(in, store));
      case EmbeddingFilter.TAG -> path.apply(Plan.EMBEDDING, openEmbedding(in, store));
      default ->
          path.apply(
              config.settings().plan() == Plan.KEYS ? Plan.KEYS : Plan.SCAN, Scan.over(store));
    };
  }

  private Filter<T> openEmbedding(Loader in, Store<T> store) {
    ContractiveEmbedding<T> embedding = config.embedding();
    if (embedding == null) {
      throw in.corrupt("it has coordinates, but the index has no embedding");
    }
    BuildSettings settings = config.settings();
    StoreFormat<double[]> format = PointSegment.formatOf(embedding);
    IndexConfig<double[]> inner =
        IndexConfig.forPoints(embedding, settings.forPoints(), Execution.defaults());
    return EmbeddingFilter.open(
        in,
        store,
        EmbeddedBounds.open(in, embedding, reportedCalls),
        settings.seed(),
        PointSegment.builder(embedding, settings),
        () -> new PointSegment(new SegmentFormat<>(inner, format).open(in), format));
  }
}
