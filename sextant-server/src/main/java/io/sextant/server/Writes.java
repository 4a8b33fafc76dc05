package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sextant.io.InputFormat;
import io.sextant.table.TableIndex;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;

/**
 * Answers {@code POST /records} and {@code DELETE /records/ID}. Each request is one change. Those
 * that arrive during a commit share the next, and none is answered before its commit is durable.
 */
final class Writes {
  private static final int MOST_WAITING = 1024;

  private record Applied(Exchange exchange, long records, long empty, long removed) {}

  private final ServedIndex served;
  private final ServerMetrics metrics;
  private final Consumer<String> log;
  private final BlockingQueue<Exchange> waiting = new ArrayBlockingQueue<>(MOST_WAITING);

  Writes(ServedIndex served, ServerMetrics metrics, Consumer<String> log) {
    this.served = served;
    this.metrics = metrics;
    this.log = log;
  }

  void submit(Exchange exchange) {
    if (!waiting.offer(exchange)) {
      throw Refusal.overloaded();
    }
    served.onWriterThread(this::writeGroup);
  }

  private void writeGroup() {
    List<Exchange> group = new ArrayList<>();
    waiting.drainTo(group);
    List<Applied> applied = new ArrayList<>();
    for (Exchange exchange : group) {
      try {
        applied.add(exchange.route == Route.RECORD ? delete(exchange) : put(exchange));
      } catch (IOException | RuntimeException | Error fault) {
        exchange.refuse(Refusal.of(fault, log));
      }
    }
    if (applied.isEmpty()) {
      return;
    }
    boolean durable = served.commit();
    if (durable) {
      metrics.committed(applied.size());
    }
    for (Applied write : applied) {
      if (durable) {
        write.exchange.answer(
            Exchange.JSON,
            ("{\"records\":" + write.records + ",\"empty\":" + write.empty)
                + (",\"removed\":" + write.removed + "}\n"));
      } else {
        write.exchange.refuse(
            new Refusal(
                HttpResponseStatus.INSUFFICIENT_STORAGE,
                "the change was made, but could not be saved, and may be lost; see the server's log"));
      }
    }
  }

  private Applied delete(Exchange exchange) throws IOException {
    String id = exchange.path.substring(Route.BEFORE_ID.length());
    if (!served.index().contains(id)) {
      throw new Refusal(HttpResponseStatus.NOT_FOUND, "no record has this id");
    }
    return new Applied(exchange, 0, 0, served.index().remove(List.of(id)));
  }

  private Applied put(Exchange exchange) throws IOException {
    RequestBody body =
        new RequestBody(exchange.body, List.of("records", "remove"), List.of(), _ -> {});
    RequestBody.Items records = body.list("records");
    RequestBody.Items remove = body.list("remove");
    if (records == null && remove == null) {
      throw Refusal.badRequest("give the records, as in {\"records\": [{\"id\": \"7\", ...}]}");
    }
    List<String> removed = remove == null ? List.of() : remove.texts;
    if (removed == null) {
      throw Refusal.badRequest("remove must be an array of ids");
    }
    removed = removed.stream().distinct().toList();
    TableIndex index = served.index();
    if (records == null || records.size == 0) {
      return new Applied(exchange, 0, 0, index.remove(removed));
    }
    long added = index.update(removed, records.asTable("records"), readingOf(records));
    return new Applied(exchange, added, Math.max(0, records.size - added), removed.size());
  }

  /** The key "id" stands for the index's column of ids, whatever its name, and if it has none. */
  private Spec readingOf(RequestBody.Items records) {
    Spec spec =
        Spec.empty().with(Setting.INPUT_FORMAT, InputFormat.JSONL).with(Setting.ENCODING, UTF_8);
    String own = served.settings().id();
    boolean hasOwn = records.firstKeys.stream().anyMatch(key -> key.equalsIgnoreCase(own));
    if (!hasOwn && records.firstKeys.contains("id")) {
      spec = spec.id("id");
    }
    return spec.with(
        Setting.REPLACE, (own != null || spec.has(Setting.ID)) && !served.holdsFragments());
  }
}
