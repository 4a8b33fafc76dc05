package io.sextant.internal.index.build;

import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.search.RowIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The objects of a new segment, with the row that each has in an old one, if any. */
final class MergedObjects<T> {
  final List<T> items;
  private final List<LiveObjects<T>> parts;

  /** For each object, its part above its row there; empty if the objects are new. */
  private final long[] sources;

  private MergedObjects(List<T> items, List<LiveObjects<T>> parts, long[] sources) {
    this.items = items;
    this.parts = parts;
    this.sources = sources;
  }

  static <T> MergedObjects<T> added(List<T> items) {
    return new MergedObjects<>(items, List.of(), new long[0]);
  }

  static <T> MergedObjects<T> of(List<LiveObjects<T>> parts) {
    List<T> items = new ArrayList<>();
    LongStream.Builder sources = LongStream.builder();
    for (int part = 0; part < parts.size(); part++) {
      AccessPath<T> main = parts.get(part).segment().main();
      Scorer<T> reader = main.store.newScorer();
      int[] rowOf = main.rowsById();
      for (int id = 0; id < rowOf.length; id++) {
        if (parts.get(part).isLive().test(id)) {
          items.add(reader.get(rowOf[id]));
          sources.add((long) part << Integer.SIZE | rowOf[id]);
        }
      }
    }
    return new MergedObjects<>(items, parts, sources.build().toArray());
  }

  /** Returns the mean drift of the objects where they lie. */
  double drift() {
    return Arrays.stream(sources)
        .mapToDouble(source -> segmentOf(source).drift())
        .average()
        .orElse(1);
  }

  Optional<Segment<T>> largestPart() {
    return parts.stream()
        .map(LiveObjects::segment)
        .max(Comparator.comparingInt(segment -> segment.main().store.size()));
  }

  private Segment<T> segmentOf(long source) {
    return parts.get((int) (source >>> Integer.SIZE)).segment();
  }

  /** Returns where a model has placed the rows that have these ids. */
  Origins<T> origins(int model, RowIds ids) {
    if (parts.isEmpty()) {
      return Origins.none();
    }
    return new Origins<>() {
      @Override
      public @Nullable FittedFilter<T> filter(int row) {
        Segment<T> segment = segmentOf(source(row));
        return segment.fitting().model() == model
            ? segment.main().filter.fitted().orElse(null)
            : null;
      }

      @Override
      public int row(int row) {
        return (int) source(row);
      }

      private long source(int row) {
        return sources[(int) ids.id(ids.start(row))];
      }
    };
  }
}
