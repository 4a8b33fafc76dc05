package io.sextant.cli;

import io.sextant.Plan;
import io.sextant.Statistics;
import io.sextant.join.JoinStatistics;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The figures that {@code --stats} writes, gathered as a command goes. */
final class Stats {
  /** Scripts may read these of any command. One that has no such figure gives null. */
  private static final List<String> ALWAYS =
      List.of(
          "objects",
          "queries",
          "hits",
          "plan",
          "read_seconds",
          "build_seconds",
          "search_seconds",
          "build_distance_calls",
          "search_distance_calls",
          "index_bytes");

  private final Map<String, Object> figures = new LinkedHashMap<>();
  private long lapStart;

  /** Starts the first lap. */
  void start() {
    lapStart = System.nanoTime();
  }

  void put(String name, long count) {
    figures.put(name, count);
  }

  /** Adds a truth value, a finite fraction, or a word of our own. */
  void put(String name, Object value) {
    figures.put(name, value);
  }

  void putIndex(Statistics index) {
    put("objects", index.objects());
    putWork(index.plan(), index.bytes(), index.buildDistanceCalls(), index.searchDistanceCalls());
  }

  void putJoin(Sides<?> sides, JoinStatistics join) {
    moveToBuild(join.buildTime());
    put("objects", sides.right().size());
    put("queries", sides.left().size());
    put("hits", join.pairs());
    putWork(join.plan(), join.bytes(), join.buildDistanceCalls(), join.searchDistanceCalls());
  }

  void putWork(Plan plan, long bytes, long buildCalls, long searchCalls) {
    put("plan", plan);
    put("index_bytes", bytes);
    put("build_distance_calls", buildCalls);
    put("search_distance_calls", searchCalls);
  }

  /** Takes a build that ran inside the search's laps out of them. */
  void moveToBuild(Duration time) {
    add("build_seconds", time);
    add("search_seconds", time.negated());
  }

  private void add(String name, Duration time) {
    figures.put(name, time.plus((Duration) figures.getOrDefault(name, Duration.ZERO)));
  }

  /** Adds the time since the last lap to the figure {@code name}. */
  void lap(String name) {
    long now = System.nanoTime();
    add(name, Duration.ofNanos(now - lapStart));
    lapStart = now;
  }

  /** Every name and word here is our own, so nothing needs escaping. */
  String toJson() {
    StringJoiner json = new StringJoiner(",\n", "{\n", "\n}\n");
    figures.forEach((name, value) -> json.add("  \"" + name + "\": " + toJson(value)));
    for (String name : ALWAYS) {
      if (!figures.containsKey(name)) {
        json.add("  \"" + name + "\": null");
      }
    }
    return json.toString();
  }

  private static String toJson(Object value) {
    return switch (value) {
      case Duration time -> BigDecimal.valueOf(time.toNanos() / 1000, 6).toPlainString();
      case Number number -> number.toString();
      case Boolean truth -> truth.toString();
      default -> "\"" + value + "\"";
    };
  }
}
