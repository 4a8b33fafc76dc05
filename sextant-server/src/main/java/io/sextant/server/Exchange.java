package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/**
 * One request and its answer. One thread has it at a time, though the connection may mark it as
 * abandoned. Its memory is counted against the server's, from the first byte in to the last out.
 */
final class Exchange {
  /** Writes the body of an answer. */
  interface JsonBody {
    void writeTo(JsonGenerator json) throws IOException;
  }

  static final String JSON = "application/json";

  /** A body takes up to this many times its size, as bytes, text and parsed objects. */
  static final int BODY_GROWTH = 8;

  /** An answer's buffer doubles as it grows, and is copied to be sent. */
  private static final int ANSWER_GROWTH = 3;

  final @Nullable Route route;
  final String path;
  final ByteBuf body = Unpooled.buffer();

  /** When the whole request had arrived, by {@link System#nanoTime}. */
  long arrived;

  /** Whether the client has left. */
  volatile boolean abandoned;

  int status = 200;
  String type = JSON;
  ByteBuf answer = Unpooled.EMPTY_BUFFER;

  private final Semaphore kilobytes;
  private final Consumer<Exchange> onAnswer;
  private long bytes;
  private int reserved;

  /** The server's free memory is counted in {@code kilobytes}. */
  Exchange(String path, Semaphore kilobytes, Consumer<Exchange> onAnswer) {
    this.path = path;
    this.kilobytes = kilobytes;
    this.onAnswer = onAnswer;
    route = Route.of(path);
  }

  void append(ByteBuf content) {
    reserve((long) BODY_GROWTH * content.readableBytes());
    body.writeBytes(content);
  }

  /** The first kilobyte is free, so that an error or a health check can always be answered. */
  private void reserve(long more) {
    bytes += more;
    int lacking = (int) (bytes >> 10) - reserved;
    if (lacking > 0) {
      if (!kilobytes.tryAcquire(lacking)) {
        throw Refusal.overloaded();
      }
      reserved += lacking;
    }
  }

  void release() {
    kilobytes.release(reserved);
    reserved = 0;
    bytes = 0;
  }

  void answer(JsonBody content) throws IOException {
    ByteBuf buffer = Unpooled.buffer();
    OutputStream counted =
        new ByteBufOutputStream(buffer) {
          @Override
          public void write(byte[] part, int from, int length) throws IOException {
            reserve((long) ANSWER_GROWTH * length);
            super.write(part, from, length);
          }
        };
    write(content, counted);
    send(buffer);
  }

  void answer(String mediaType, String text) {
    type = mediaType;
    send(Unpooled.wrappedBuffer(text.getBytes(UTF_8)));
  }

  void refuse(Refusal refusal) {
    status = refusal.status;
    ByteBuf buffer = Unpooled.buffer();
    try {
      write(
          json -> {
            json.writeStartObject().writeStringProperty("error", refusal.getMessage());
            if (refusal.limit != null) {
              json.writeStringProperty("limit", refusal.limit);
            }
            json.writeEndObject();
          },
          new ByteBufOutputStream(buffer));
    } catch (IOException e) {
      throw new AssertionError("a buffer takes any bytes", e);
    }
    send(buffer);
  }

  private static void write(JsonBody content, OutputStream out) throws IOException {
    try (JsonGenerator json = RequestBody.JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      content.writeTo(json);
      json.writeRaw('\n');
    }
  }

  private void send(ByteBuf content) {
    answer = content;
    onAnswer.accept(this);
  }
}
