package io.sextant.server;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sextant.io.InputException;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.MetricViolationException;
import io.sextant.table.spec.UsageException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Why a request gets an error. The message goes to the client, and never to the log. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;

  /** The name of the limit that the request passed, if it did. */
  final @Nullable String limit;

  Refusal(HttpResponseStatus status, String message) {
    this(status, message, null);
  }

  Refusal(HttpResponseStatus status, String message, @Nullable String limit) {
    super(message, null, false, false);
    this.status = status.code();
    this.limit = limit;
  }

  static Refusal badRequest(String message) {
    return new Refusal(HttpResponseStatus.BAD_REQUEST, message);
  }

  /** Says that a search passes the limit {@code name}, whose value has this {@code amount}. */
  static Refusal overLimit(String name, String amount, String remedy) {
    return new Refusal(
        HttpResponseStatus.UNPROCESSABLE_ENTITY,
        "the search passes the limit " + name + " of " + amount + "; " + remedy,
        name);
  }

  static Refusal unavailable(String reason) {
    return new Refusal(HttpResponseStatus.SERVICE_UNAVAILABLE, reason + "; try again shortly");
  }

  static Refusal overloaded() {
    return unavailable("the server is overloaded");
  }

  /** Words what a request's work threw. What is no fault of the request goes to {@code log} too. */
  static Refusal of(Throwable fault, Consumer<String> log) {
    String message = String.valueOf(fault.getMessage());
    return switch (fault) {
      case Refusal refusal -> refusal;
      case InputException e when message.startsWith("queries") || message.startsWith("records") ->
          badRequest(String.valueOf(e.getMessage()).replaceFirst("^(\\w+), line ", "$1, item "));
      // The other places are paths on the server.
      case InputException e -> badRequest(e.problem());
      case UsageException _, InvalidObjectException _ -> badRequest(message);
      case MetricViolationException _ ->
          new Refusal(HttpResponseStatus.UNPROCESSABLE_ENTITY, message);
      case OutOfMemoryError _ -> overloaded();
      default -> {
        // An exception's message may quote a query.
        StackTraceElement[] trace = fault.getStackTrace();
        String kind = fault.getClass().getName();
        log.accept("a request failed with " + kind + (trace.length > 0 ? " at " + trace[0] : ""));
        yield new Refusal(
            HttpResponseStatus.INTERNAL_SERVER_ERROR, "the server failed with " + kind);
      }
    };
  }
}
