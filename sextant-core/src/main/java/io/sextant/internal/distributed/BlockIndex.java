package io.sextant.internal.distributed;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.internal.cluster.ClusterJob;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.Joiner;
import io.sextant.internal.join.PairRule;
import io.sextant.internal.join.Restrictions;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.CompactList;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An index over a block of encoded rows, whose ids are their positions. Any thread may join it. */
public final class BlockIndex<T> {
  /** An object and its keys as bytes. Keys are equal where their bytes are. */
  public interface EncodedRow {
    byte[] object();

    /** Returns the keys that must agree, all in one; empty if there are none. */
    byte[] same();

    /** Returns the keys that must each differ, equally many in every row. */
    byte[][] different();
  }

  private final Function<byte[], T> decoder;
  private final List<? extends EncodedRow> rows;
  private final boolean grouped;
  private final JoinIndex<T> index;

  /** Builds the index that suits so many queries. There must be a row. */
  public BlockIndex(
      Metric<T> metric,
      Function<byte[], T> decoder,
      List<? extends EncodedRow> rows,
      long queries,
      SearchGoal goal,
      Execution execution) {
    this.decoder = decoder;
    this.rows = rows;
    grouped = isGrouped(rows);
    int expected = Math.clamp(queries, 1, Integer.MAX_VALUE);
    index =
        new JoinIndex<>(
            input(metric, decoder, rows), restrictions(rows), expected, goal, execution);
  }

  /** Returns the join of other rows, of which there must be one, with these. */
  public Joiner<T> probe(List<? extends EncodedRow> left, PairRule rule, Execution execution) {
    boolean same = grouped || isGrouped(left);
    Restrictions keys =
        Restrictions.NONE.and(keysOf(left, same), left.size(), keysOf(rows, same), rows.size());
    return new Joiner<>(new Decoded<>(decoder, left), index.view(keys, execution), rule, false);
  }

  /** Returns the self-join by radius, for a metric that {@link #isSymmetric}. */
  public Joiner<T> selfJoin(PairRule rule, Execution execution) {
    return new Joiner<>(
        new Decoded<>(decoder, rows), index.view(index.restrictions(), execution), rule, true);
  }

  /** Returns whether a distance is known to be the very same double both ways. */
  public static boolean isSymmetric(Metric<?> metric) {
    return JoinIndex.isSymmetric(metric);
  }

  /** Returns a number that objects must share to be compared, such as the length of a vector. */
  public static <T> long shapeOf(Metric<T> metric, T object) {
    return BuiltIn.shapeOf(metric, object);
  }

  /** Returns for each row the first one of its connected component within {@code radius}. */
  public static <T> int[] components(
      Metric<T> metric,
      Function<byte[], T> decoder,
      List<? extends EncodedRow> rows,
      double radius,
      Execution execution) {
    return new ClusterJob<>(input(metric, decoder, rows), restrictions(rows), radius, execution)
        .firstOfComponents();
  }

  private static boolean isGrouped(List<? extends EncodedRow> rows) {
    return rows.stream().anyMatch(row -> row.same().length > 0);
  }

  private static Restrictions restrictions(List<? extends EncodedRow> rows) {
    MatchKeys keys = keysOf(rows, isGrouped(rows));
    return Restrictions.NONE.and(keys, rows.size(), keys, rows.size());
  }

  private static MatchKeys keysOf(List<? extends EncodedRow> rows, boolean same) {
    List<List<ByteBuffer>> different =
        IntStream.range(0, rows.getFirst().different().length)
            .mapToObj(kind -> column(rows, row -> row.different()[kind]))
            .toList();
    return new MatchKeys(same ? column(rows, EncodedRow::same) : null, different);
  }

  private static List<ByteBuffer> column(
      List<? extends EncodedRow> rows, Function<EncodedRow, byte[]> part) {
    return rows.stream().map(row -> ByteBuffer.wrap(part.apply(row))).toList();
  }

  /** Returns the objects to index, set to be merged where their bytes are equal. */
  private static <T> JoinInput<T> input(
      Metric<T> metric, Function<byte[], T> decoder, List<? extends EncodedRow> rows) {
    IndexBuilder<T> builder = Index.builder(metric);
    if (metric instanceof BuiltIn<T> builtIn && builtIn.mergesUnasked()) {
      return builder.joinInput(new Decoded<>(decoder, rows));
    }
    Map<ByteBuffer, T> distinct = new HashMap<>();
    List<T> objects =
        rows.stream()
            .map(EncodedRow::object)
            .map(bytes ->
                distinct.computeIfAbsent(ByteBuffer.wrap(bytes), _ -> decoder.apply(bytes)))
            .toList();
    // An index merges by equals, which is safe only if that tells all these objects apart.
    boolean merge =
        distinct.size() < objects.size()
            && distinct.values().stream().map(ByEquals::new).distinct().count() == distinct.size();
    return (merge ? builder.mergeEqual() : builder).joinInput(objects);
  }

  /** Decodes each object when it is asked for, so that they are never all in memory at once. */
  private static final class Decoded<T> extends CompactList<T> {
    private final Function<byte[], T> decoder;
    private final List<? extends EncodedRow> rows;

    Decoded(Function<byte[], T> decoder, List<? extends EncodedRow> rows) {
      this.decoder = decoder;
      this.rows = rows;
    }

    @Override
    public T get(int position) {
      return decoder.apply(rows.get(position).object());
    }

    @Override
    public int size() {
      return rows.size();
    }
  }

  private record ByEquals(Object object) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ByEquals that && Objects.deepEquals(object, that.object);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new Object[] {object});
    }
  }
}
