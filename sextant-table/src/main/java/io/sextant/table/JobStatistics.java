package io.sextant.table;

import io.sextant.Plan;
import io.sextant.Statistics;
import io.sextant.join.JoinStatistics;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The counts and times of one operation, under the names that the manual lists. */
public final class JobStatistics {
  /** Scripts may read these of any operation. One that has no such figure gives null. */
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
  private long lapStart = System.nanoTime();

  JobStatistics() {}

  /** Returns a count as a {@code Long}, a time as a {@link Duration}, or another figure. */
  public Optional<Object> get(String name) {
    return Optional.ofNullable(figures.get(name));
  }

  /** Adds the time since the last lap to the figure {@code name}. */
  public void lap(String name) {
    long now = System.nanoTime();
    add(name, Duration.ofNanos(now - lapStart));
    lapStart = now;
  }

  void restart() {
    figures.clear();
    lapStart = System.nanoTime();
  }

  void put(String name, long count) {
    figures.put(name, count);
  }

  /** Adds a truth value, a finite fraction, or a word of our own. */
  void put(String name, Object value) {
    figures.put(name, value);
  }

  void putCounts(long objects, long queries, long hits) {
    put("objects", objects);
    put("queries", queries);
    put("hits", hits);
  }

  void putWork(Statistics index) {
    putWork(
        index.plan(),
        index.bytes(),
        index.buildDistanceCalls(),
        index.searchDistanceCalls(),
        Duration.ZERO);
  }

  void putWork(JoinStatistics join) {
    putWork(
        join.plan(),
        join.bytes(),
        join.buildDistanceCalls(),
        join.searchDistanceCalls(),
        join.buildTime());
  }

  /** A build that ran inside the search's laps is taken out of them. */
  void putWork(Plan plan, long bytes, long buildCalls, long searchCalls, Duration innerBuild) {
    put("plan", plan);
    put("index_bytes", bytes);
    put("build_distance_calls", buildCalls);
    put("search_distance_calls", searchCalls);
    add("build_seconds", innerBuild);
    add("search_seconds", innerBuild.negated());
  }

  private void add(String name, Duration time) {
    figures.put(name, time.plus((Duration) figures.getOrDefault(name, Duration.ZERO)));
  }

  /** Returns all the figures. Every name and word is our own, so nothing needs escaping. */
  public String toJson() {
    StringJoiner json = new StringJoiner(",\n", "{\n", "\n}\n");
    figures.forEach((name, value) -> json.add("  \"" + name + "\": " + toJson(value)));
    ALWAYS.stream()
        .filter(name -> !figures.containsKey(name))
        .forEach(name -> json.add("  \"" + name + "\": null"));
    return json.toString();
  }

  private static String toJson(Object value) {
    return switch (value) {
      case Duration time -> BigDecimal.valueOf(time.toNanos() / 1000, 6).toPlainString();
      case Number _, Boolean _ -> value.toString();
      default -> "\"" + value + "\"";
    };
  }
}
