package io.sextant.cli.embed;

import io.sextant.cli.report.Plot;
import io.sextant.cli.report.Plot.Point;
import io.sextant.io.Dataset;
import io.sextant.metric.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The objects that a report's map shows: all, or a random sample that bounds the page's size. */
final class MapSample<T> {
  private final Dataset<T> data;
  private final int[] positions;

  MapSample(Dataset<T> data, int most, long seed) {
    this.data = data;
    int size = data.objects().size();
    positions =
        new SplittableRandom(seed)
            .ints(0, Math.max(size, 1))
            .distinct()
            .limit(Math.min(size, most))
            .sorted()
            .toArray();
  }

  List<T> objects() {
    return Arrays.stream(positions).mapToObj(data.objects()::get).toList();
  }

  /**
   * Plots the first two coordinates, in colours by the first kept column if that has few values.
   *
   * @param pointOf gives the coordinates of the object at a position of the data
   */
  Plot map(String title, IntFunction<double[]> pointOf) {
    Map<String, List<Point>> groups = new TreeMap<>();
    for (int position : positions) {
      double[] point = Arrays.copyOf(pointOf.apply(position), 2);
      List<String> kept = data.kept(data.recordOf(position));
      groups
          .computeIfAbsent(kept.isEmpty() ? "" : kept.getFirst(), _ -> new ArrayList<>())
          .add(new Point(point[0], point[1], label(position)));
    }
    boolean coloured = groups.size() > 1 && groups.size() <= Plot.COLOURS;
    String caption =
        (positions.length < data.objects().size()
                ? String.format(Locale.ROOT, "A random %,d of the objects", positions.length)
                : "Every object")
            + (coloured ? ", coloured by " + data.keptNames().getFirst() : "")
            + ". Rest the pointer on a dot for its label.";
    Plot map = new Plot(title, "x1", "x2", caption).asMap();
    if (coloured) {
      groups.forEach(map::dots);
      return map;
    }
    return map.dots("", groups.values().stream().flatMap(List::stream).toList());
  }

  /** A sequence's id says more than its letters do. */
  private String label(int position) {
    int record = data.recordOf(position);
    StringJoiner label = new StringJoiner("\n");
    if (data.type() == DataType.TEXT) {
      label.add(data.text(position)).add("id " + data.id(record));
    } else {
      label.add(data.id(record));
    }
    data.kept(record).forEach(label::add);
    return label.toString();
  }
}
