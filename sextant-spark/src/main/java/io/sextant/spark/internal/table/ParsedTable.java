package io.sextant.spark.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Tally;
import io.sextant.metric.DataType;
import io.sextant.metric.TrainingData;
import io.sextant.spark.internal.item.Item;
import io.sextant.table.internal.Request;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** A table that has been read and checked. Its batches stay on the executors. */
public final class ParsedTable {
  /** Below this many records a partition, spreading them costs more than it saves. */
  private static final int FEW_RECORDS = 2_000;

  /** A file that one task had to read is cut into partitions of at most about so many records. */
  private static final int MANY_RECORDS = 2_000_000;

  private static final int MOST_NOTES = 10;

  private final DistributedTable table;
  private final Dataset<?> sample;

  /** In the partitions that the splits name. */
  private final JavaRDD<PackedBatch> asRead;

  private final JavaRDD<PackedBatch> spread;
  private final List<SplitSummary> splits;

  /** How many records come before each split, by its key. */
  private final Map<Long, Long> before = new HashMap<>();

  ParsedTable(DistributedTable table, Dataset<?> sample, SplitParser<?> parser, Request request)
      throws InputException {
    this.table = table;
    this.sample = sample;
    asRead = table.read(parser).persist(StorageLevel.MEMORY_AND_DISK());
    splits = splitsOf(asRead);
    long records = 0;
    for (SplitSummary split : splits) {
      before.put(split.key(), records);
      if (split.fault() != null) {
        asRead.unpersist(false);
        throw new BadTableException(table.locate(split.fault(), records));
      }
      records += split.records();
    }
    splits.stream()
        .flatMap(split -> split.notes().stream())
        .limit(MOST_NOTES)
        .forEach(request::note);
    long empty = splits.stream().mapToLong(SplitSummary::empty).sum();
    long excluded = splits.stream().mapToLong(SplitSummary::excluded).sum();
    long keyless = records - objects() - empty - excluded;
    request.noteEmpty(
        new Tally(table.name(), objects(), empty, keyless, 0, excluded), Request.NO_MATCH);
    long cores = asRead.context().defaultParallelism();
    long wanted = Math.max(Math.min(cores, records / FEW_RECORDS), records / MANY_RECORDS);
    spread = wanted >= 2L * asRead.getNumPartitions() ? asRead.repartition((int) wanted) : asRead;
  }

  private static List<SplitSummary> splitsOf(JavaRDD<PackedBatch> batches) {
    JavaRDD<SplitSummary> whole =
        batches.mapPartitions(part -> {
          Map<Long, SplitSummary> latest = new TreeMap<>();
          part.forEachRemaining(batch -> latest.put(batch.split.key(), batch.split));
          return latest.values().iterator();
        });
    return whole.collect().stream().sorted(Comparator.comparingLong(SplitSummary::key)).toList();
  }

  /** Returns a few records that show the type and the columns. */
  public Dataset<?> sample() {
    return sample;
  }

  /** Returns the whole rows of a data frame or of Parquet. Other formats are read only in part. */
  public Optional<NumberedRows> wholeRows() {
    return table instanceof FrameTable frame ? Optional.of(frame.rows()) : Optional.empty();
  }

  public JavaRDD<Item> items() {
    return spread.flatMap(batch -> batch.items().iterator());
  }

  /** Returns the items, and one without an object for each other record, as they were read. */
  public JavaRDD<Item> records() {
    return asRead.flatMap(batch -> batch.records().iterator());
  }

  /** Returns the items' cells for {@code prefer}, but no empty one. */
  public JavaRDD<PreferredCell> preferred() {
    return spread.flatMap(batch -> batch.preferred().iterator());
  }

  /** Names a cell's line or row in the whole table. */
  public String placeOf(PreferredCell cell) {
    return table.locate(cell.place(), Objects.requireNonNull(before.get(cell.split())));
  }

  /** Returns every record's id, its compared text if it is text, and its kept cells. */
  public NumberedRows labels(SparkSession session) {
    int width = (sample.isText() ? 2 : 1) + sample.keptNames().size();
    StructType schema = new StructType().add("number", DataTypes.LongType, false);
    for (int column = 0; column < width; column++) {
      schema = schema.add("label" + column, DataTypes.StringType, false);
    }
    Map<Long, Long> earlier = before;
    return new NumberedRows(
        session.createDataFrame(
            spread.flatMap(batch ->
                batch.labels(Objects.requireNonNull(earlier.get(batch.split.key()))).iterator()),
            schema),
        Collections.nCopies(width, ""));
  }

  /** Returns the records' ids. A distance matrix has no more of them than one row has numbers. */
  List<String> matrixIds() {
    return asRead.flatMap(batch -> batch.labels(0).iterator()).map(r -> r.getString(1)).collect();
  }

  /** Returns the distinct keys in which matching records must agree. */
  JavaRDD<String> sameKeys() {
    return items().map(item -> new String(item.same(), UTF_8)).distinct();
  }

  long objects() {
    return splits.stream().mapToLong(SplitSummary::objects).sum();
  }

  /** Returns the first object of each split, with its place in the whole table. */
  List<SplitSummary.First> firstObjects() {
    List<SplitSummary.First> firsts = new ArrayList<>();
    for (SplitSummary split : splits) {
      if (split.first() != null) {
        long earlier = Objects.requireNonNull(before.get(split.key()));
        firsts.add(
            new SplitSummary.First(
                split.first().object(), table.locate(split.first().place(), earlier)));
      }
    }
    return firsts;
  }

  /**
   * Returns the tables' values, to fit a metric to. The sums go from split to split, and the data
   * stays where it is: sums made side by side would round otherwise than on one machine.
   */
  static <P> TrainingData<P> values(List<ParsedTable> tables, FittedValue<?, P> valueOf) {
    boolean mayLack = valueOf.type() == DataType.FIELDS;
    JavaRDD<byte[]> present =
        tables.stream()
            .map(table -> table.items().map(Item::object).filter(valueOf::isIn))
            .reduce(JavaRDD::union)
            .orElseThrow();
    long size = mayLack ? present.count() : tables.stream().mapToLong(ParsedTable::objects).sum();
    return new TrainingData<>() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public P first() {
        return valueOf.apply(
            mayLack ? present.first() : tables.getFirst().firstObjects().getFirst().object());
      }

      @Override
      public <S extends Serializable> S fold(S start, Step<S, P> step) {
        S sums = start;
        for (ParsedTable table : tables) {
          for (SplitSummary split : table.splits) {
            sums = table.advance(sums, step, split.key(), split.partition(), valueOf);
          }
        }
        return sums;
      }
    };
  }

  private <S, P> S advance(
      S sums, TrainingData.Step<S, P> step, long key, int partition, FittedValue<?, P> valueOf) {
    JavaRDD<S> after =
        asRead
            .filter(batch -> batch.split.key() == key)
            .flatMap(batch -> batch.items().iterator())
            .filter(item -> valueOf.isIn(item.object()))
            .mapPartitions(items -> {
              items.forEachRemaining(item -> step.add(sums, valueOf.apply(item.object())));
              return Collections.singletonList(sums).iterator();
            });
    return after.collectPartitions(new int[] {partition})[0].getFirst();
  }
}
