package io.sextant.bench.scaling;

import io.sextant.io.ColumnBatch;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The cases of {@link Cliffs}. Each kind has variants, so that no fix fits only one example. */
final class CliffCases {
  /** An awkward run and its plain twin, for a number of rows. */
  record Cliff(IntFunction<TableRun> awkward, IntFunction<TableRun> twin) {}

  private static final String SITE = "https://www.example.org/catalogue/products/items/";
  private static final List<String> SITES =
      List.of(
          SITE,
          "https://shop.example.com/p/",
          "http://example.net/archive/2019/articles/view?id=",
          "https://cdn.example.org/img/");
  private static final Spec NEAREST = Spec.empty().nearest(1);

  private CliffCases() {}

  static Map<String, Cliff> all() {
    Map<String, Cliff> all = new LinkedHashMap<>();
    all.put("prefix", affixes(_ -> SITE, ""));
    all.put("prefixes", affixes(row -> SITES.get(row % SITES.size()), ".html"));
    all.put("suffix", affixes(_ -> "", SITE));
    all.put("timestamp", timestamp(2));
    all.put("timestamp-6d", timestamp(5));
    all.put("far-clusters", farClusters(2, 2));
    all.put("far-clusters-5d", farClusters(5, 20));
    all.put("cosine-offset", cosine(3, 1e6));
    all.put("cosine-offset-5d", cosine(5, 1e4));
    all.put("different", different(row -> row < 3 ? row + 1 : 0));
    all.put("different-two-keys", different(row -> row % 100 == 0 ? row : row % 3 / 2));
    all.put("two-fields", new Cliff(n -> fields(n, true), n -> fields(n, false)));
    all.put("count-same", new Cliff(n -> count(n, true), n -> count(n, false)));
    return all;
  }

  /** Ids of 8 digits are ever denser, so their pairs grow with the square of the rows. */
  private static Cliff affixes(IntFunction<String> prefix, String suffix) {
    return new Cliff(n -> ids(n, prefix, suffix), n -> ids(n, _ -> "", ""));
  }

  private static TableRun ids(int rows, IntFunction<String> prefix, String suffix) {
    List<String> ids = digits(rows, 8, 1);
    List<String> texts =
        IntStream.range(0, rows)
            .mapToObj(row -> prefix.apply(row) + ids.get(row) + suffix)
            .toList();
    return selfJoin(
        Spec.empty().column("text").within(1), new ColumnBatch(rows).text("text", texts::get));
  }

  private static Cliff timestamp(int columns) {
    return new Cliff(
        n ->
            nearest(
                NEAREST,
                points(n, columns, _ -> 0).number("time", row -> 1.7e18 + row % 3 * 8.64e13)),
        n -> nearest(NEAREST, points(n, columns, _ -> 0)));
  }

  private static Cliff farClusters(int columns, int clusters) {
    return new Cliff(
        n -> nearest(NEAREST, points(n, columns, row -> row % clusters * 4e6 / Math.sqrt(columns))),
        n -> nearest(NEAREST, points(n, columns, _ -> 0)));
  }

  private static Cliff cosine(int columns, double offset) {
    Spec spec = NEAREST.metric("cosine");
    return new Cliff(
        n -> nearest(spec, points(n, columns, _ -> offset)),
        n -> nearest(spec, points(n, columns, _ -> 0)));
  }

  private static Cliff different(IntToLongFunction keys) {
    Spec spec = NEAREST.column("x0", "x1").with(Setting.DIFFERENT, List.of("key"));
    return new Cliff(
        n -> selfJoin(spec, points(n, 2, _ -> 0).integer("key", keys)),
        n -> nearest(NEAREST, points(n, 2, _ -> 0)));
  }

  private static TableRun fields(int rows, boolean apart) {
    List<String> first = digits(rows, 4, 1);
    List<String> second = digits(rows, 5, 2);
    Spec spec = Spec.empty().within(1);
    ColumnBatch data = new ColumnBatch(rows);
    return apart
        ? selfJoin(
            spec.field(1, "a", "levenshtein").field(1, "b", "levenshtein"),
            data.text("a", first::get).text("b", second::get))
        : selfJoin(spec.column("a"), data.text("a", row -> first.get(row) + " " + second.get(row)));
  }

  private static TableRun count(int rows, boolean keyed) {
    Spec spec = Spec.empty().column("text").within(1).with(Setting.COUNT, true);
    return new TableRun(
        keyed ? spec.same("key") : spec,
        new ColumnBatch(rows).text("text", _ -> "unknown").integer("key", row -> row % 2),
        (sextant, data) -> sextant.search(data, data));
  }

  private static List<String> digits(int rows, int length, long seed) {
    int least = (int) Math.pow(10, length);
    return new Random(seed)
        .ints(rows, least, 2 * least)
        .mapToObj(id -> Integer.toString(id).substring(1))
        .toList();
  }

  /** Returns points in a unit cube, each moved along the diagonal by its row's offset. */
  private static ColumnBatch points(int rows, int columns, IntToDoubleFunction offset) {
    Random random = new Random(1);
    ColumnBatch points = new ColumnBatch(rows);
    for (int column = 0; column < columns; column++) {
      double[] values = random.doubles(rows).toArray();
      points.number("x" + column, row -> offset.applyAsDouble(row) + values[row]);
    }
    return points;
  }

  private static TableRun nearest(Spec spec, ColumnBatch points) {
    return selfJoin(spec.with(Setting.COLUMN, points.names()), points);
  }

  private static TableRun selfJoin(Spec spec, ColumnBatch data) {
    return new TableRun(spec, data, Sextant::selfJoin);
  }
}
