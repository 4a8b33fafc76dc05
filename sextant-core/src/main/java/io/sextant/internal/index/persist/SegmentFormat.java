package io.sextant.internal.index.persist;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.embedding.EmbeddedBounds;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.filter.keys.KeyTable;
import io.sextant.internal.index.build.PointSegment;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.FilterType;
import io.sextant.internal.index.plan.FilterTypes;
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
    String tag = knownTag(part);
    if (tag.equals(EmbeddingFilter.TAG)) {
      return new AccessPath<>(Plan.EMBEDDING, store, openEmbedding(in, store), ids);
    }
    for (FilterType type : FilterTypes.ALL) {
      Filter<T> filter = type.open(tag, in, store, stores);
      if (filter != null) {
        return new AccessPath<>(type.plan(), store, filter, ids);
      }
    }
    Plan plan = config.settings().plan() == Plan.KEYS ? Plan.KEYS : Plan.SCAN;
    return new AccessPath<>(plan, store, Scan.over(store), ids);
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
