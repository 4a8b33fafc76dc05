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
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/**
 * Saves and opens a segment's search structure: its store, ids, filter and key tables. Opening does
 * no work in proportion to the rows. A filter that this release does not know is passed over: the
 * segment is scanned until a merge builds it anew from the objects.
 */
public final class SegmentFormat<T> {
  private final IndexConfig<T> recipe;
  private final StoreFormat<T> stores;

  /** The embedding's calls that any opened segment has reported, so that none counts twice. */
  private final AtomicLong reportedCalls = new AtomicLong();

  public SegmentFormat(IndexConfig<T> recipe, StoreFormat<T> stores) {
    this.recipe = recipe;
    this.stores = stores;
  }

  StoreFormat<T> stores() {
    return stores;
  }

  public void save(Segment<T> segment, Saver out) {
    AccessPath<T> main = segment.main();
    stores.save(main.store, out);
    out.writeNumbers(main.ids.ids());
    Numbers starts = main.ids.starts();
    out.writeBoolean(starts != null);
    if (starts != null) {
      out.writeNumbers(starts);
    }
    segment.fitting().save(out);
    main.filter.save(out, stores);
    SortedMap<Double, Filter<T>> keys = segment.builtKeys();
    out.writeInt(keys.size());
    keys.forEach((radius, table) -> {
      out.writeDouble(radius);
      table.save(out, stores);
    });
  }

  public Segment<T> open(Loader in) {
    Store<T> store = stores.open(in);
    RowIds ids = new RowIds(in.readNumbers(), in.readBoolean() ? in.readNumbers() : null);
    in.require(ids.ids().bytes() >= store.size(), "it has more rows than ids");
    Fitting fitting = Fitting.open(in);
    AccessPath<T> main = openMain(in.readPart(), store, ids);
    KeyTables<T> tables = KeyTables.of(main, recipe.metric().facts(), recipe.settings(), null);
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
    BiFunction<Plan, Filter<T>, AccessPath<T>> route =
        (plan, filter) -> new AccessPath<>(plan, store, filter, ids);
    return switch (knownTag(part)) {
      case OverlapFilter.TAG -> route.apply(Plan.OVERLAP, OverlapFilter.open(in, store));
      case ProjectionFilter.TAG -> route.apply(Plan.PROJECTION, ProjectionFilter.open(in, store));
      case BlockFilter.TAG -> route.apply(Plan.PROJECTION, BlockFilter.open(in, store));
      case PivotTable.TAG -> route.apply(Plan.PIVOTS, PivotTable.open(in, store, stores));
      case SimplexFilter.TAG -> route.apply(Plan.PIVOTS, SimplexFilter.open(in, store, stores));
      case MvpTree.TAG -> route.apply(Plan.MVP, MvpTree.open(in, store));
      case EmbeddingFilter.TAG -> route.apply(Plan.EMBEDDING, openEmbedding(in, store));
      default ->
          route.apply(
              recipe.settings().plan() == Plan.KEYS ? Plan.KEYS : Plan.SCAN, Scan.over(store));
    };
  }

  private Filter<T> openEmbedding(Loader in, Store<T> store) {
    ContractiveEmbedding<T> embedding = recipe.embedding();
    if (embedding == null) {
      throw in.corrupt("it has coordinates, but the index has no embedding");
    }
    return EmbeddingFilter.open(
        in, store, EmbeddedBounds.open(in, embedding, reportedCalls), recipe.settings());
  }
}
