package io.sextant.internal.index.persist;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.embedding.EmbeddedBounds;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.filter.keys.KeyTable;
import io.sextant.internal.index.build.FieldSegments;
import io.sextant.internal.index.build.PointSegment;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.FilterType;
import io.sextant.internal.index.plan.FilterTypes;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.metric.SpotChecks;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.strand.StrandStore;
import io.sextant.internal.search.Marks;
import io.sextant.internal.search.Removed;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import io.sextant.storage.IndexException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes and opens the files of segments and of their deletion marks. Opening does no work in
 * proportion to the rows. A filter that this release does not know is passed over: the segment is
 * scanned until a merge builds it anew from the objects.
 */
final class SegmentFormat<T> {
  private final IndexConfig<T> config;
  private final StoreFormat<T> stores;

  /** The embedding's calls that any opened segment has reported, so that none counts twice. */
  private final AtomicLong reportedCalls;

  SegmentFormat(IndexConfig<T> config, StoreFormat<T> stores) {
    this(config, stores, new AtomicLong());
  }

  private SegmentFormat(IndexConfig<T> config, StoreFormat<T> stores, AtomicLong reportedCalls) {
    this.config = config;
    this.stores = stores;
    this.reportedCalls = reportedCalls;
  }

  /** Returns the format for the same metric with other weights. */
  SegmentFormat<T> under(Metric<T> metric) {
    return new SegmentFormat<>(config.withMetric(metric), stores.under(metric), reportedCalls);
  }

  Segment<T> open(Loader in) {
    Store<T> store = stores.open(in);
    RowIds ids = new RowIds(in.readNumbers(), in.readBoolean() ? in.readNumbers() : null);
    in.require(ids.ids().bytes() >= store.size(), "it has more rows than ids");
    Fitting fitting = Fitting.open(in);
    AccessPath<T> main = openMain(in.readPart(), store, ids);
    KeyTables<T> tables = KeyTables.of(main, config, null);
    for (int left = in.readCount(); left > 0; left--) {
      double radius = in.readDouble();
      Loader.Part part = in.readPart();
      if (tables != null && KeyTable.isIn(part)) {
        tables.adopt(radius, KeyTable.open(part, store));
      }
    }
    return new Segment<>(main, tables, fitting, config);
  }

  private AccessPath<T> openMain(Loader.Part part, Store<T> store, RowIds ids) {
    Loader in = part.body();
    String tag = part.version() == Filter.VERSION ? part.tag() : Scan.TAG;
    if (tag.equals(EmbeddingFilter.TAG) && !(store instanceof StrandStore)) {
      return new AccessPath<>(Plan.EMBEDDING, store, openEmbedding(in, store), ids);
    }
    for (FilterType type : FilterTypes.ALL) {
      Filter<T> filter = type.open(tag, in, store, stores);
      // Distances to pivots were saved for one strand, and bound nothing about the other.
      boolean measured = type.plan() == Plan.PIVOTS || type.plan() == Plan.MVP;
      if (filter != null && !(measured && store instanceof StrandStore)) {
        return new AccessPath<>(type.plan(), store, filter, ids);
      }
    }
    Filter<T> sum = FieldSegments.filterFor(store, config.settings());
    if (sum != null) {
      return new AccessPath<>(Plan.FIELDS, store, sum, ids);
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

  /** Writes a segment's file: its ids, keys and cells, and then the segment. */
  void saveWithIds(SegmentIds<T> segmentIds, Saver out) {
    out.writeInt(segmentIds.ids.size());
    out.writeLong(segmentIds.ids.first());
    optional(segmentIds.ids.offsets(), out, out::writeNumbers);
    out.writeNumbers(segmentIds.rows());
    optional(
        segmentIds.labels.keys(),
        out,
        keys -> {
          out.writeSequences(keys.texts());
          out.writeNumbers(keys.slots());
        });
    optional(segmentIds.labels.cells(), out, out::writeSequences);
    segmentIds.segment.save(out, stores);
    stores.spotChecks(segmentIds.store()).save(out);
  }

  private static <V> void optional(@Nullable V value, Saver out, Consumer<V> writer) {
    out.writeBoolean(value != null);
    if (value != null) {
      writer.accept(value);
    }
  }

  SegmentIds<T> openWithIds(Loader in) {
    Ids ids =
        new Ids(
            in.readInt(0, Integer.MAX_VALUE),
            in.readLong(),
            in.readBoolean() ? in.readNumbers() : null);
    Numbers rows = in.readNumbers();
    in.require(ids.size() <= rows.bytes(), "it counts more objects than it has");
    SegmentLabels labels =
        new SegmentLabels(
            in.readBoolean()
                ? new SegmentLabels.KeyTable(in.readSequences(), in.readNumbers())
                : null,
            in.readBoolean() ? in.readSequences() : null);
    Segment<T> segment = open(in);
    Store<T> store = segment.main().store();
    Optional<String> mismatch = SpotChecks.open(in, store.size()).mismatch(store);
    if (mismatch.isPresent()) {
      throw in.refuse(
          IndexException.Problem.OTHER_METRIC,
          "the index was saved under another metric: " + mismatch.get() + ".");
    }
    return new SegmentIds<>(segment, ids, labels, rows);
  }

  static void saveMarks(Removed removed, Saver out) {
    out.writeInt(removed.count());
    out.writeColumn(removed.ids().bits());
    out.writeColumn(removed.rows().bits());
  }

  static Removed openMarks(SegmentIds<?> segmentIds, Loader in) {
    return new Removed(
        in.readInt(1, segmentIds.ids.size()),
        Marks.of(segmentIds.ids.size(), in.readColumn()),
        Marks.of(segmentIds.store().size(), in.readColumn()));
  }
}
