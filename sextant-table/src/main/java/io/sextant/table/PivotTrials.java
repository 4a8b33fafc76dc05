package io.sextant.table;

import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.quality.PivotComparison;
import io.sextant.quality.PivotComparison.Trial;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs the same queries on the MVP-tree and the pivot table, with each way of choosing pivots. */
final class PivotTrials {
  private static final long USUAL_QUERIES = 200;

  /** Queries that are held out leave the index at least this many objects for each of them. */
  private static final int OBJECTS_PER_QUERY = 9;

  private PivotTrials() {}

  static Result of(TableJob job) throws IOException {
    UsageException.check(
        job.request.spec().get(Setting.QUERY_LIMIT).orElse(1L) >= 1,
        "`query_limit` must be at least 1");
    Search search = job.request.search();
    Dataset<?> data = job.readFirst(Request.NO_MATCH);
    JoinSides<?> sides =
        job.second == null ? JoinSides.of(data) : JoinSides.of(job.readSecond(data), data);
    return compare(job, sides, search);
  }

  private static <T> Result compare(TableJob job, JoinSides<T> sides, Search search)
      throws IOException {
    Request request = job.request;
    Spec spec = request.spec();
    Metric<T> metric = request.metricFor(sides.data());
    job.checkRecords(sides.data(), metric); // So any later bad object is a query.
    List<T> items = sides.self() ? new ArrayList<>() : sides.data().objects();
    List<T> queries = sides.self() ? new ArrayList<>() : sides.queries().objects();
    if (sides.self()) {
      long most = spec.get(Setting.QUERY_LIMIT).orElse(USUAL_QUERIES);
      holdOut(sides.data().objects(), most, queries, items);
    }
    job.statistics.put("objects", items.size());
    job.statistics.put("queries", queries.size());
    PivotComparison<T> comparison =
        UsageException.ifRefused(() ->
            spec.is(Setting.COUNT)
                ? PivotComparison.counting(items, queries, search)
                : PivotComparison.searching(items, queries, search));
    List<PivotSelector> selectors =
        UsageException.ifRefused(() ->
            spec.get(Setting.PIVOT_SELECTION)
                .map(name -> List.of(PivotSelectors.named(name)))
                .orElse(PivotSelectors.all()));
    List<Trial> trials = new ArrayList<>();
    for (Plan plan : plans(spec)) {
      for (PivotSelector selector : selectors) {
        job.startRound(trials.size() + 1, plans(spec).size() * selectors.size());
        Supplier<Trial> run =
            () -> comparison.run(request.plannedBuilder(metric).plan(plan), selector);
        trials.add(TableJob.located(sides.queries(), sides.queries(), run));
      }
    }
    return Result.of(
        job,
        new ColumnBatch(trials.size())
            .text("plan", i -> trials.get(i).statistics().plan().toString())
            .text("selector", i -> selectors.get(i % selectors.size()).toString())
            .number("calls_per_query", i -> Math.rint(10 * trials.get(i).callsPerQuery()) / 10)
            .integer("build_calls", i -> trials.get(i).statistics().buildDistanceCalls())
            .integer("index_bytes", i -> trials.get(i).statistics().bytes())
            .integer("hits", i -> trials.get(i).hits())
            .number("build_seconds", i -> trials.get(i).buildTime().toMillis() / 1e3)
            .number("search_seconds", i -> trials.get(i).searchTime().toMillis() / 1e3));
  }

  /** Takes evenly spread queries out of the data, since an indexed one needs far fewer calls. */
  private static <T> void holdOut(List<T> all, long most, List<T> queries, List<T> rest) {
    long count = Math.clamp(all.size() / (OBJECTS_PER_QUERY + 1), 1, most);
    for (int i = 0; i < all.size(); i++) {
      (i == queries.size() * (long) all.size() / count ? queries : rest).add(all.get(i));
    }
  }

  /** Returns the tree and the table, or the one plan that the settings are meant for. */
  private static List<Plan> plans(Spec spec) {
    Plan plan = spec.get(Setting.PLAN).orElse(Plan.AUTO);
    if (plan != Plan.AUTO) {
      return List.of(plan);
    } else if (spec.has(Setting.FANOUT, Setting.LEAF_SIZE, Setting.PARTITION)) {
      return List.of(Plan.MVP);
    }
    return spec.has(Setting.MEMORY_BUDGET, Setting.BUILD_CALL_BUDGET)
        ? List.of(Plan.PIVOTS)
        : List.of(Plan.MVP, Plan.PIVOTS);
  }
}
