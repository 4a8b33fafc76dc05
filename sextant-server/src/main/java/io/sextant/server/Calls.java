package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.IndexInfo;
import io.sextant.table.IndexSummary;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import tools.jackson.core.JsonGenerator;

/** What the connections share. It hands each request to its call, and answers the quick ones. */
final class Calls implements Closeable {
  final Guard guard;
  final ServerMetrics metrics = new ServerMetrics();
  final IntSupplier connections;

  /** A quarter of the heap is for bodies and answers. Beyond that, requests get 503. */
  final Semaphore kilobytes =
      new Semaphore((int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4 / 1024));

  volatile boolean ready;
  volatile boolean stopping;

  private final ServedIndex served;
  private final ServerOptions options;
  private final Consumer<String> log;
  private final Searches searches;
  private final Writes writes;
  private final String openApi;

  Calls(ServedIndex served, ServerOptions options, IntSupplier connections, Consumer<String> log)
      throws IOException {
    this.served = served;
    this.options = options;
    this.connections = connections;
    this.log = log;
    guard = new Guard(options);
    searches = new Searches(served, options.limits(), metrics, log);
    writes = new Writes(served, metrics, log);
    try (InputStream file =
        Objects.requireNonNull(Calls.class.getResourceAsStream("openapi.json"))) {
      openApi = new String(file.readAllBytes(), UTF_8);
    }
  }

  /** Starts on a request that the guard has passed. It never waits. */
  void start(Exchange exchange) {
    try {
      switch (Objects.requireNonNull(exchange.route)) {
        case SEARCH -> searches.submit(exchange);
        case RECORDS, RECORD -> writes.submit(exchange);
        case INFO -> exchange.answer(this::writeInfo);
        case OPENAPI -> exchange.answer(Exchange.JSON, openApi);
        case METRICS ->
            exchange.answer(
                ServerMetrics.MEDIA_TYPE,
                metrics.text(served.index().info().info(), connections.getAsInt()));
        case HEALTH -> {
          if (!ready || stopping) {
            throw Refusal.unavailable(
                stopping ? "the server is stopping" : "the server is warming up");
          }
          exchange.answer(Exchange.JSON, "{\"status\":\"ok\"}\n");
        }
      }
    } catch (IOException | RuntimeException fault) {
      exchange.refuse(Refusal.of(fault, log));
    }
  }

  private void writeInfo(JsonGenerator json) {
    IndexSummary summary = served.index().info();
    IndexInfo info = summary.info();
    json.writeStartObject()
        .writeNumberProperty("records", info.objects())
        .writeStringProperty("type", summary.settings().type().toString())
        .writeStringProperty("metric", summary.metric())
        .writeStringProperty("id", summary.settings().id());
    writeTexts(json, "columns", summary.settings().columns());
    writeTexts(json, "kept", summary.settings().keptNames());
    Limits limits = options.limits();
    json.writeNumberProperty("dimensions", served.index().dimensions())
        .writeStringProperty("plan", info.plan().toString())
        .writeNumberProperty("segments", info.segments())
        .writeNumberProperty("removed", info.removed())
        .writeNumberProperty("bytes", info.bytes())
        .writeBooleanProperty("writable", options.writable())
        .writeObjectPropertyStart("limits")
        .writeNumberProperty("max_body", limits.maxBody())
        .writeNumberProperty("max_queries", limits.maxQueries())
        .writeNumberProperty("max_hits", limits.maxHits())
        .writeNumberProperty("max_time", limits.maxTime().toMillis() / 1000.0)
        .writeEndObject()
        .writeEndObject();
  }

  private static void writeTexts(JsonGenerator json, String name, List<String> texts) {
    json.writeName(name).writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  @Override
  public void close() throws IOException {
    try (served) {
      searches.close();
    }
  }
}
