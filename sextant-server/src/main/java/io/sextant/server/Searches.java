package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.InputFormat;
import io.sextant.run.Execution;
import io.sextant.run.TooManyHitsException;
import io.sextant.table.IndexSearch;
import io.sextant.table.Matches;
import io.sextant.table.Table;
import io.sextant.table.TableIndex;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Answers {@code POST /search}. Handing a search to another thread and back costs more than a quick
 * one takes. So while searches are quick, a small one is first tried on its connection's thread,
 * and moves to the pool only if it overruns.
 */
final class Searches implements AutoCloseable {
  /** The only settings that a request may give. None of them names a file or code. */
  private static final List<String> SETTINGS =
      List.of("k", "radius", "min_similarity", "ties", "count", "where", "no_text");

  /** With more threads than cores, a few slow searches do not hold up the quick ones. */
  private static final int THREADS_PER_CORE = 4;

  static final int MOST_WAITING = 1024;

  /** Fewer queries do not repay another thread. */
  private static final int FEWEST_SHARED = 32;

  // What a search may take on its connection's thread, where others wait behind it.
  private static final int QUICK_BODY = 1 << 14;
  private static final int QUICK_HITS = 1000;
  private static final long QUICK_NANOS = 2_000_000;

  // So many searches are kept with their settings checked, unless those are long.
  private static final int MOST_PREPARED = 256;
  private static final int LONGEST_PREPARED = 512;

  private record Prepared(TableIndex index, Spec spec, IndexSearch search) {}

  private final Map<String, Prepared> prepared = new ConcurrentHashMap<>();
  private final ServedIndex served;
  private final Limits limits;
  private final ServerMetrics metrics;
  private final Consumer<String> log;
  private final Execution execution = Execution.defaults();
  private final ExecutorService pool =
      Executors.newWorkStealingPool(THREADS_PER_CORE * execution.threads());
  private final AtomicInteger underWay = new AtomicInteger();

  /** A moving mean of the searches' times. Threads that race may lose a term. */
  private volatile long usualNanos = QUICK_NANOS;

  Searches(ServedIndex served, Limits limits, ServerMetrics metrics, Consumer<String> log) {
    this.served = served;
    this.limits = limits;
    this.metrics = metrics;
    this.log = log;
  }

  void submit(Exchange exchange) {
    if (usualNanos < QUICK_NANOS / 4 && exchange.body.readableBytes() < QUICK_BODY) {
      try {
        if (search(exchange, Math.min(QUICK_NANOS, limits.maxTime().toNanos()), true)) {
          return;
        }
      } catch (IOException | RuntimeException | Error _) {
        // The pool runs it again, and words any fault that comes again.
      }
    }
    try {
      if (underWay.incrementAndGet() > MOST_WAITING) {
        throw new RejectedExecutionException();
      }
      pool.execute(() -> run(exchange));
    } catch (RejectedExecutionException _) {
      underWay.decrementAndGet();
      throw Refusal.overloaded();
    }
  }

  private void run(Exchange exchange) {
    long allowed = limits.maxTime().toNanos();
    // A search that has waited for much of its time is not to blame for running out of it.
    boolean late = System.nanoTime() - exchange.arrived > allowed / 2;
    try {
      search(exchange, allowed, false);
    } catch (CancellationException _) {
      exchange.refuse(
          late || exchange.abandoned
              ? Refusal.overloaded()
              : Refusal.overLimit(
                  "max_time", limits.maxTime().toMillis() / 1000.0 + " s", "send fewer queries"));
    } catch (TooManyHitsException _) {
      exchange.refuse(
          Refusal.overLimit(
              "max_hits", limits.maxHits() + " hits", "ask for fewer with k, or only for a count"));
    } catch (IOException | RuntimeException | Error fault) {
      exchange.refuse(Refusal.of(fault, log));
    } finally {
      underWay.decrementAndGet();
    }
  }

  /** Returns whether it has answered, which a {@code quick} try may decline to. */
  private boolean search(Exchange exchange, long allowedNanos, boolean quick) throws IOException {
    long start = System.nanoTime();
    long deadline = exchange.arrived + allowedNanos;
    Execution own =
        execution.cancelWhen(() -> exchange.abandoned || System.nanoTime() - deadline > 0);
    if (own.cancelled().getAsBoolean()) {
      throw new CancellationException();
    }
    RequestBody body =
        new RequestBody(exchange.body, List.of("queries"), SETTINGS, this::checkSize);
    RequestBody.Items queries = body.list("queries");
    if (queries == null) {
      throw Refusal.badRequest("give the queries, as in {\"queries\": [\"recieve\"], \"k\": 3}");
    }
    Prepared known = prepare(body.settings());
    Spec spec = known.spec;
    // The first search under a condition tests every record, and cannot be stopped meanwhile.
    if (quick && (spec.has(Setting.WHERE) || queries.size >= FEWEST_SHARED)) {
      return false;
    }
    Table table =
        queries.texts != null
            ? Table.ofQueries("queries", queries.texts)
            : queries.asTable("queries");
    boolean alone = queries.size < FEWEST_SHARED || underWay.get() > 1;
    IndexSearch search = known.search.using(alone ? own.withThreads(1) : own);
    if (spec.is(Setting.COUNT)) {
      long[] counts = search.count(table);
      checkOneEach(counts.length, queries.size);
      metrics.searched(queries.size, 0);
      exchange.answer(json ->
          json.writeStartObject()
              .writeName("counts")
              .writeArray(counts, 0, counts.length)
              .writeEndObject());
    } else {
      Matches matches =
          search
              .allowing(Math.min(limits.maxHits(), quick ? QUICK_HITS : Integer.MAX_VALUE))
              .find(table);
      checkOneEach(matches.queries(), queries.size);
      metrics.searched(queries.size, matches.size());
      exchange.answer(json -> {
        json.writeStartObject().writeArrayPropertyStart("results");
        HitWriter.write(json, matches, served.holdsFragments());
        json.writeEndArray().writeEndObject();
      });
    }
    // One slow search, or a pause of the JVM, must not count for more than a few.
    long took = Math.min(System.nanoTime() - start, 2 * QUICK_NANOS);
    long usual = usualNanos;
    usualNanos = usual + (took - usual) / 32;
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // The folder may have come to hold another index.
  private Prepared prepare(String settings) {
    TableIndex index = served.index();
    Prepared known = prepared.get(settings);
    if (known == null || known.index != index) {
      Spec spec =
          Spec.fromJson(settings)
              .with(Setting.RIGHT_FORMAT, InputFormat.JSONL)
              .with(Setting.RIGHT_ENCODING, UTF_8);
      if (known != null || prepared.size() >= MOST_PREPARED) {
        prepared.clear();
      }
      known = new Prepared(index, spec, index.prepare(spec));
      if (settings.length() <= LONGEST_PREPARED) {
        prepared.put(settings, known);
      }
    }
    return known;
  }

  private void checkSize(int queries) {
    if (queries > limits.maxQueries()) {
      throw Refusal.overLimit(
          "max_queries", limits.maxQueries() + " queries", "send them in parts");
    }
  }

  /** A file's empty rows are skipped, which here would give the later queries the wrong answers. */
  private void checkOneEach(int answered, int asked) {
    if (answered != asked && !served.holdsFragments()) {
      throw Refusal.badRequest("a query is null, or has no value at all; leave it out");
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
