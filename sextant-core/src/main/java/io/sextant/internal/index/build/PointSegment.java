package io.sextant.internal.index.build;

import io.sextant.embed.Embedding;
import io.sextant.internal.filter.embedding.PointIndex;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.VectorType;

/** A segment of coordinates, through which an embedding's filter ranks its rows. */
public record PointSegment(Segment<double[]> segment, StoreFormat<double[]> format)
    implements PointIndex {
  public static PointIndex.PointIndexer builder(Embedding<?> embedding, BuildSettings settings) {
    return (points, execution) -> {
      IndexConfig<double[]> config =
          IndexConfig.forPoints(embedding, settings.forPoints(), execution);
      return new PointSegment(
          new SegmentBuilder<>(config).first(points).segment(), formatOf(embedding));
    };
  }

  public static StoreFormat<double[]> formatOf(Embedding<?> embedding) {
    return new StoreFormat<>(
        SavedMetrics.unpacked(embedding.pointMetric()), Codec.vectors(VectorType.DOUBLES));
  }

  @Override
  public Store<double[]> store() {
    return segment.main().store();
  }

  @Override
  public RowIds ids() {
    return segment.main().ids();
  }

  @Override
  public RowSearcher<double[]> newSearcher() {
    return segment.main().borrow();
  }

  @Override
  public void save(Saver out) {
    segment.save(out, format);
  }

  @Override
  public long bytes() {
    return segment.bytes();
  }
}
