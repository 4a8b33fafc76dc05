package io.sextant.spark.internal.table;

import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.io.Source;
import io.sextant.metric.DataType;
import io.sextant.table.internal.ReaderSpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads any split of one table, wherever that lies.
 *
 * @param second whether the table is read to go with an earlier one
 * @param firstType the type of that one's objects, if it has any
 * @param matrixIds the ids of that one's objects, if it is a distance matrix
 */
public record SplitReader(
    ReaderSpec spec, boolean second, @Nullable DataType<?> firstType, List<String> matrixIds)
    implements Serializable {
  RecordStream open(Source source, Consumer<String> notes) throws InputException {
    DataReader reader = spec.reader(notes);
    return second
        ? RecordStream.ofNew(source, reader, firstType, matrixIds)
        : RecordStream.of(source, reader, false);
  }

  /** Returns this for splits that must agree with the table's first records. */
  SplitReader following(Dataset<?> sample) {
    return second ? this : new SplitReader(spec.following(sample.rules()), false, null, matrixIds);
  }

  /** Returns what all splits of a table must agree in: the columns that {@code batch} came from. */
  static String columnsOf(Dataset<?> batch) {
    List<String> names = new ArrayList<>(batch.comparedNames());
    names.addAll(batch.keptNames());
    names.addAll(batch.keys().conditions());
    return String.join(", ", names) + (batch.hasIds() ? " and an id" : "");
  }
}
