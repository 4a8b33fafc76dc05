package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.TooManyHitsException;
import io.sextant.io.InputFormat;
import io.sextant.run.Execution;
import io.sextant.table.IndexSearch;
import io.sextant.table.Matches;
import io.sextant.table.Table;
import io.sextant.table.TableIndex;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Answers {@code POST /search}, on threads of its own. */
final class Searches implements AutoCloseable {
  /** The only settings that a request may give. None of them names a file or code. */
  private static final List<String> SETTINGS =
      List.of("k", "radius", "min_similarity", "ties", "count", "where", "no_text");

  /** With more threads than cores, a few slow searches do not hold up the quick ones. */
  private static final int THREADS_PER_CORE = 4;

  private static final int MOST_WAITING = 1024;

  /** Fewer queries do not repay another thread. */
  private static final int FEWEST_SHARED = 32;

  private final ServedIndex served;
  private final Limits limits;
  private final ServerMetrics metrics;
  private final Consumer<String> log;
  private final Execution execution = Execution.defaults();
  private final ExecutorService threads;
  private final AtomicInteger underWay = new AtomicInteger();

  Searches(ServedIndex served, Limits limits, ServerMetrics metrics, Consumer<String> log) {
    this.served = served;
    this.limits = limits;
    this.metrics = metrics;
    this.log = log;
    threads = Executors.newWorkStealingPool(THREADS_PER_CORE * execution.threads());
  }

  void submit(Exchange exchange) {
    try {
      if (underWay.incrementAndGet() > MOST_WAITING) {
        throw new RejectedExecutionException();
      }
      threads.execute(() -> run(exchange));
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
      search(exchange, exchange.arrived + allowed);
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

  private void search(Exchange exchange, long deadline) throws IOException {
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
    Spec spec = Spec.fromJson(body.settings());
    Table table;
    if (queries.texts != null) {
      table = Table.ofQueries("queries", queries.texts);
    } else {
      table = queries.asTable("queries");
      spec = spec.with(Setting.RIGHT_FORMAT, InputFormat.JSONL).with(Setting.RIGHT_ENCODING, UTF_8);
    }
    boolean alone = queries.size < FEWEST_SHARED || underWay.get() > 1;
    TableIndex index = served.index().using(alone ? own.withThreads(1) : own);
    IndexSearch search = index.prepare(spec);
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
      Matches matches = search.allowing(limits.maxHits()).find(table);
      checkOneEach(matches.queries(), queries.size);
      metrics.searched(queries.size, matches.size());
      exchange.answer(json -> {
        json.writeStartObject().writeArrayPropertyStart("results");
        HitWriter.write(json, matches, served.holdsFragments());
        json.writeEndArray().writeEndObject();
      });
    }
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
    threads.close();
  }
}
