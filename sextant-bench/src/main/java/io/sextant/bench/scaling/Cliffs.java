package io.sextant.bench.scaling;

import static io.sextant.bench.harness.MarkdownTable.figure;
import static io.sextant.bench.harness.MarkdownTable.line;
import static io.sextant.bench.harness.MarkdownTable.time;

import io.sextant.Plan;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.People;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.scaling.CliffCases.Cliff;
import io.sextant.bench.scaling.TableRun.Measured;
import io.sextant.io.ColumnBatch;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.metric.DataType;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times data on which a simple index is quadratic, beside a plain twin, at two sizes. */
@Command(name = "cliffs", description = "Times awkward data beside plain twins, at two sizes.")
public final class Cliffs extends Experiment {
  private static final String CITIES = "cities-sum";
  private static final int CITY_ROWS = 100_000;
  private static final String PEOPLE = "people-sum";
  private static final int PEOPLE_ROWS = 50_000;

  /** On those people it has the best pairwise F1, 0.95, among the multiples of 0.05. */
  private static final double PEOPLE_RADIUS = 1.3;

  private static final int SCANNED_QUERIES = 200;

  @Parameters(paramLabel = "CASE", description = "Names, or the starts of names.")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--rows", paramLabel = "N", description = "The smaller size.")
  int rows = 100_000;

  @Option(names = "--cap", paramLabel = "SECONDS", description = "The longest that a run may take.")
  double cap = 20;

  @Override
  public Integer call() throws Exception {
    Map<String, Cliff> cases = CliffCases.all();
    List<String> names = new ArrayList<>(cases.keySet());
    names.addAll(List.of(CITIES, PEOPLE));
    names = bench.select(names, wanted);
    if (bench.list) {
      names.forEach(System.out::println);
    } else if (bench.forked == null) {
      return bench.forkEach(
          """
          | Case | N rows | 10 N rows | Output growth | Time growth, at most 15x | Twin | Times the twin, at most 3x |
          | --- | ---: | ---: | ---: | ---: | ---: | ---: |
          """,
          names);
    } else if (cases.containsKey(bench.forked)) {
      compare(bench.forked, cases.get(bench.forked));
    } else if (bench.forked.equals(PEOPLE)) {
      comparePeopleWithScan();
    } else {
      compareCitiesWithScan();
    }
    return 0;
  }

  private void compare(String name, Cliff cliff) throws IOException {
    List<Measured> times =
        medians(
            cliff.awkward().apply(10 * rows),
            cliff.twin().apply(10 * rows),
            cliff.awkward().apply(rows));
    Measured large = times.get(0);
    Measured twin = times.get(1);
    Measured small = times.get(2);
    System.out.print(
        line(
            List.of(
                "`" + name + "`",
                shown(small),
                shown(large),
                large.finished() ? figure((double) large.rows() / small.rows(), "x") : "",
                verdict(large, small, 15),
                shown(twin),
                verdict(large, twin, 3))));
  }

  private void compareCitiesWithScan() throws IOException {
    Dataset<String> file =
        new DataReader()
            .columns("name")
            .keep("admin1", "lat", "lon")
            .read(new DataFolder(bench.data).find("cities.csv.gz"), DataType.TEXT);
    List<List<String>> cities =
        Synthetic.shuffled(IntStream.range(0, file.objects().size()).boxed().toList(), 1).stream()
            .map(city -> {
              List<String> cells = new ArrayList<>(file.kept(file.recordOf(city)));
              cells.add(file.text(city));
              return cells;
            })
            .filter(cells -> !cells.contains(""))
            .toList();
    Spec spec =
        Spec.empty()
            .field(1, "name", "jaro-winkler")
            .field(1, "admin1", "normalized-levenshtein")
            .field(0.01, "lat,lon", "haversine")
            .within(0.2);
    compareWithScan(CITIES, spec, count -> firstCities(cities, count), CITY_ROWS, 50);
  }

  private void comparePeopleWithScan() throws IOException {
    Spec spec = Spec.empty().with(Setting.IF_MISSING, List.of(0.4)).within(PEOPLE_RADIUS);
    for (String field : People.FIELDS) {
      spec =
          spec.field(1, field, field.endsWith("name") ? "jaro-winkler" : "normalized-levenshtein");
    }
    compareWithScan(PEOPLE, spec, count -> People.generate(count, 1), PEOPLE_ROWS, 10);
  }

  /**
   * Times a self-join of so many rows, and of a tenth, and estimates the scan from a few queries.
   */
  private void compareWithScan(
      String name, Spec spec, IntFunction<ColumnBatch> records, int count, double target)
      throws IOException {
    ColumnBatch all = records.apply(count);
    List<Measured> times =
        medians(
            new TableRun(spec, all, Sextant::selfJoin),
            new TableRun(spec, records.apply(count / 10), Sextant::selfJoin),
            scan(spec, all, records.apply(SCANNED_QUERIES)),
            scan(spec, all, records.apply(1)));
    Measured large = times.get(0);
    Measured small = times.get(1);
    // The run of one query takes out reading and packing. A self-join scans each pair only once.
    double query = (times.get(2).seconds() - times.get(3).seconds()) / (SCANNED_QUERIES - 1);
    double scan = query * count / 2;
    double speedUp = scan / large.seconds();
    System.out.print(
        line(
            List.of(
                "`" + name + "`",
                shown(small),
                shown(large),
                figure((double) large.rows() / small.rows(), "x"),
                figure(large.seconds() / small.seconds(), "x"),
                "Its scan: " + time(scan),
                figure(speedUp, "x faster: ") + MarkdownTable.verdict(speedUp, target))));
  }

  private static TableRun scan(Spec spec, ColumnBatch records, ColumnBatch queries) {
    return new TableRun(
        spec.with(Setting.PLAN, Plan.SCAN),
        records,
        (sextant, data) -> sextant.join(Table.of("queries", queries), data));
  }

  private static ColumnBatch firstCities(List<List<String>> cities, int count) {
    return new ColumnBatch(count)
        .text("admin1", row -> cities.get(row).get(0))
        .number("lat", row -> Double.parseDouble(cities.get(row).get(1)))
        .number("lon", row -> Double.parseDouble(cities.get(row).get(2)))
        .text("name", row -> cities.get(row).get(3));
  }

  /** Times the runs in turn, after a round that warms them. A run that meets the cap ends it. */
  private List<Measured> medians(TableRun... runs) throws IOException {
    int threads = Runtime.getRuntime().availableProcessors();
    List<List<Measured>> rounds = new ArrayList<>();
    while (rounds.size() <= bench.rounds) {
      List<Measured> round = new ArrayList<>();
      for (TableRun run : runs) {
        round.add(run.measure(threads, System::nanoTime, cap));
      }
      if (!round.stream().allMatch(Measured::finished)) {
        return round;
      }
      rounds.add(round);
    }
    return IntStream.range(0, runs.length)
        .mapToObj(run ->
            rounds.stream()
                .skip(1)
                .map(round -> round.get(run))
                .sorted(Comparator.comparingDouble(Measured::seconds))
                .toList()
                .get(bench.rounds / 2))
        .toList();
  }

  static String shown(Measured run) {
    return (run.finished() ? "" : "over ") + time(run.seconds());
  }

  private static String verdict(Measured run, Measured base, double most) {
    double ratio = run.seconds() / base.seconds();
    return run.finished() ? figure(ratio, ratio <= most ? "x met" : "x missed") : "missed";
  }
}
