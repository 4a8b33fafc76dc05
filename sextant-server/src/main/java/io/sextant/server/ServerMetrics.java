package io.sextant.server;

import io.sextant.IndexInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the server's work, and writes it in Prometheus's text format. */
final class ServerMetrics {
  static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final double[] BUCKET_SECONDS = {
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30
  };

  private record Outcome(String route, int status) {}

  /** The last bucket has the requests that are slower than every bound. */
  private static final class Times {
    final LongAdder[] buckets =
        Stream.generate(LongAdder::new).limit(BUCKET_SECONDS.length + 1).toArray(LongAdder[]::new);
    final LongAdder nanos = new LongAdder();
  }

  private final Map<Outcome, LongAdder> requests = new ConcurrentHashMap<>();
  private final Map<String, Times> times = new ConcurrentHashMap<>();
  private final LongAdder queries = new LongAdder();
  private final LongAdder hits = new LongAdder();
  private final LongAdder commits = new LongAdder();
  private final LongAdder writes = new LongAdder();

  /** A path that is no route is the client's text, and so is no label. */
  void answered(@Nullable Route route, int status, long nanos) {
    String name = route == null ? "other" : route.path;
    requests.computeIfAbsent(new Outcome(name, status), _ -> new LongAdder()).increment();
    Times own = times.computeIfAbsent(name, _ -> new Times());
    int bucket = 0;
    while (bucket < BUCKET_SECONDS.length && nanos > BUCKET_SECONDS[bucket] * 1e9) {
      bucket++;
    }
    own.buckets[bucket].increment();
    own.nanos.add(nanos);
  }

  void searched(int queryCount, int hitCount) {
    queries.add(queryCount);
    hits.add(hitCount);
  }

  void committed(int writeCount) {
    commits.increment();
    writes.add(writeCount);
  }

  /** Forgets the searches so far, which were the server's own. */
  void reset() {
    requests.clear();
    times.clear();
    queries.reset();
    hits.reset();
  }

  String text(IndexInfo index, int connections) {
    StringBuilder text = new StringBuilder();
    head(text, "requests_total", "counter", "Answers, by call and status.");
    requests.forEach((outcome, count) ->
        sample(
            text,
            "requests_total{route=\"" + outcome.route + "\",status=\"" + outcome.status + "\"}",
            count));
    head(text, "request_seconds", "histogram", "Time from a request's arrival to its answer.");
    times.forEach((route, own) -> histogram(text, "route=\"" + route + "\"", own));
    single(text, "queries_total", "Queries that were answered.", queries);
    single(text, "hits_total", "Hits that were listed.", hits);
    single(text, "writes_total", "Write requests that were acknowledged.", writes);
    single(text, "commits_total", "Commits that those writes shared.", commits);
    single(text, "records", "Records in the index.", index.objects());
    single(text, "removed_records", "Removed records that no merge has dropped.", index.removed());
    single(text, "segments", "Segments of the index.", index.segments());
    single(text, "index_bytes", "Size of the index.", index.bytes());
    single(text, "connections", "Open connections.", connections);
    Runtime runtime = Runtime.getRuntime();
    single(text, "heap_bytes", "Java heap in use.", runtime.totalMemory() - runtime.freeMemory());
    return text.toString();
  }

  private static void histogram(StringBuilder text, String label, Times times) {
    long count = 0;
    for (int bucket = 0; bucket < times.buckets.length; bucket++) {
      count += times.buckets[bucket].sum();
      Object bound = bucket < BUCKET_SECONDS.length ? BUCKET_SECONDS[bucket] : "+Inf";
      sample(text, "request_seconds_bucket{" + label + ",le=\"" + bound + "\"}", count);
    }
    sample(text, "request_seconds_sum{" + label + "}", times.nanos.sum() / 1e9);
    sample(text, "request_seconds_count{" + label + "}", count);
  }

  private static void single(StringBuilder text, String name, String help, Number value) {
    head(text, name, name.endsWith("_total") ? "counter" : "gauge", help);
    sample(text, name, value);
  }

  private static void head(StringBuilder text, String name, String type, String help) {
    text.append(
        "# HELP sextant_" + name + " " + help + "\n# TYPE sextant_" + name + " " + type + "\n");
  }

  private static void sample(StringBuilder text, String name, Number value) {
    text.append("sextant_" + name + " " + value + "\n");
  }
}
