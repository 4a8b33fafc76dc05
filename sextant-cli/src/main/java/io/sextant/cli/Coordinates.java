package io.sextant.cli;

import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.OutputFormat;
import io.sextant.io.TableWriter;
import io.sextant.io.internal.format.vector.NpyWriter;
import io.sextant.run.Progress;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * The rows that {@code embed} writes. Every record has one, so that an array's rows line up with
 * the input's, and every row has all the columns asked for, even if the method found fewer axes.
 *
 * @param points one for each of the data's objects
 */
record Coordinates<T>(Dataset<T> data, List<double[]> points, int columns) {
  void writeTo(Output out, Progress progress) throws IOException {
    int[] objectOf = new int[data.records()];
    Arrays.fill(objectOf, -1);
    for (int object = 0; object < points.size(); object++) {
      objectOf[data.recordOf(object)] = object;
    }
    if (out.format == OutputFormat.NPY) {
      double[] missing = new double[columns];
      Arrays.fill(missing, Double.NaN);
      NpyWriter.write(
          out.results(),
          objectOf.length,
          columns,
          record -> objectOf[record] < 0 ? missing : padded(objectOf[record]));
      return;
    }
    try (TableWriter table = out.table(header())) {
      for (int record = 0; record < objectOf.length; record++) {
        progress.update("writing", record, objectOf.length);
        writeRow(table, record, objectOf[record]);
      }
    }
  }

  double[] padded(int object) {
    return Arrays.copyOf(points.get(object), columns);
  }

  private Header header() {
    Header names = new Header().text("id");
    for (int axis = 1; axis <= columns; axis++) {
      names.number("x" + axis);
    }
    if (data.isText()) {
      names.text("text");
    }
    return Output.withKept(names, "", data);
  }

  private void writeRow(TableWriter table, int record, int object) throws IOException {
    table.text(data.id(record));
    if (object < 0) {
      for (int axis = 0; axis < columns; axis++) {
        table.empty();
      }
    } else {
      for (double coordinate : padded(object)) {
        table.number(coordinate);
      }
    }
    if (data.isText()) {
      table.text(object < 0 ? "" : data.text(object));
    }
    table.texts(data.kept(record)).endRow();
  }
}
