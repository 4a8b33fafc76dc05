package io.sextant.spark.internal.table;

import io.sextant.cli.BadInput;
import io.sextant.cli.Request;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Tally;
import io.sextant.metric.TrainingData;
import io.sextant.spark.internal.item.Item;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** A table that has been read and checked. Its batches stay on the executors. */
public final class Side {
  /** Below this many records a partition, spreading them costs more than it saves. */
  private static final int FEW_RECORDS = 2_000;

  /** A file that one task had to read is cut into partitions of at most about so many records. */
  private static final int MANY_RECORDS = 2_000_000;

  private static final int MOST_NOTES = 10;

  private final Table table;
  private final Dataset<?> sample;

  /** In the partitions that the runs name. */
  private final JavaRDD<Batch> asRead;

  private final JavaRDD<Batch> spread;
  private final List<Run> runs;

  /** How many records come before each run, by its key. */
  private final Map<Long, Long> before = new HashMap<>();

  Side(Table table, Dataset<?> sample, Parser<?> parser, Consumer<String> notes)
      throws InputException {
    this.table = table;
    this.sample = sample;
    asRead = table.read(parser).persist(StorageLevel.MEMORY_AND_DISK());
    runs = runsOf(asRead);
    long records = 0;
    for (Run run : runs) {
      before.put(run.key(), records);
      if (run.fault() != null) {
        asRead.unpersist(false);
        throw new BadInput(table.locate(run.fault(), records));
      }
      records += run.records();
    }
    runs.stream().flatMap(run -> run.notes().stream()).limit(MOST_NOTES).forEach(notes);
    long empty = runs.stream().mapToLong(Run::empty).sum();
    long keyless = records - objects() - empty;
    Request.noteEmpty(new Tally(table.name(), objects(), empty, keyless, 0), notes);
    long cores = asRead.context().defaultParallelism();
    long wanted = Math.max(Math.min(cores, records / FEW_RECORDS), records / MANY_RECORDS);
    spread = wanted >= 2L * asRead.getNumPartitions() ? asRead.repartition((int) wanted) : asRead;
  }

  private static List<Run> runsOf(JavaRDD<Batch> batches) {
    JavaRDD<Run> whole =
        batches.mapPartitions(part -> {
          Map<Long, Run> latest = new TreeMap<>();
          part.forEachRemaining(batch -> latest.put(batch.run.key(), batch.run));
          return latest.values().iterator();
        });
    return whole.collect().stream().sorted(Comparator.comparingLong(Run::key)).toList();
  }

  /** Returns a few records that show the type and the columns. */
  public Dataset<?> sample() {
    return sample;
  }

  public JavaRDD<Item> items() {
    return spread.flatMap(batch -> batch.items().iterator());
  }

  /** Returns the items, and one without an object for each other record, as they were read. */
  public JavaRDD<Item> records() {
    return asRead.flatMap(batch -> batch.records().iterator());
  }

  /** Returns every record's id, its compared text if it is text, and its kept cells. */
  public Numbered labels(SparkSession session) {
    int width = (sample.isText() ? 2 : 1) + sample.keptNames().size();
    StructType schema = new StructType().add("number", DataTypes.LongType, false);
    for (int column = 0; column < width; column++) {
      schema = schema.add("label" + column, DataTypes.StringType, false);
    }
    Map<Long, Long> earlier = before;
    return new Numbered(
        session.createDataFrame(
            spread.flatMap(batch ->
                batch.labels(Objects.requireNonNull(earlier.get(batch.run.key()))).iterator()),
            schema),
        Collections.nCopies(width, ""));
  }

  /** Returns the records' ids. A distance matrix has no more of them than one row has numbers. */
  List<String> matrixIds() {
    return asRead.flatMap(batch -> batch.labels(0).iterator()).map(r -> r.getString(1)).collect();
  }

  long objects() {
    return runs.stream().mapToLong(Run::objects).sum();
  }

  /** Returns the first object of each run, with its place in the whole table. */
  List<Run.First> firstObjects() {
    List<Run.First> firsts = new ArrayList<>();
    for (Run run : runs) {
      if (run.first() != null) {
        long earlier = Objects.requireNonNull(before.get(run.key()));
        firsts.add(new Run.First(run.first().object(), table.locate(run.first().place(), earlier)));
      }
    }
    return firsts;
  }

  /**
   * Returns the objects' vectors, to fit a metric to. The sums go from run to run, and the data
   * stays where it is: sums made side by side would round otherwise than on one machine.
   */
  TrainingData<double[]> vectors(VectorOf<?> vectorOf) {
    return new TrainingData<>() {
      @Override
      public long size() {
        return objects();
      }

      @Override
      public double[] first() {
        return vectorOf.apply(firstObjects().getFirst().object());
      }

      @Override
      public <S extends Serializable> S fold(S start, Step<S, double[]> step) {
        S sums = start;
        for (Run run : runs) {
          sums = advance(sums, step, run.key(), run.partition(), vectorOf);
        }
        return sums;
      }
    };
  }

  private <S> S advance(
      S sums, TrainingData.Step<S, double[]> step, long key, int partition, VectorOf<?> vectorOf) {
    JavaRDD<S> after =
        asRead
            .filter(batch -> batch.run.key() == key)
            .flatMap(batch -> batch.items().iterator())
            .mapPartitions(items -> {
              items.forEachRemaining(item -> step.add(sums, vectorOf.apply(item.object())));
              return Collections.singletonList(sums).iterator();
            });
    return after.collectPartitions(new int[] {partition})[0].getFirst();
  }
}
