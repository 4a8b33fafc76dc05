package io.sextant.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one client's requests and sends the answers, one at a time and in order. It runs on the
 * channel's thread, and goes on reading during a search, so that it sees the client leave.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Connection extends ChannelInboundHandlerAdapter {
  /** The event that tells a connection to end once it has no request. */
  static final Object STOP = new Object();

  private static final int MOST_CONNECTIONS = 4096;

  /** A refused request with a body up to this size is read to its end, to keep the connection. */
  private static final int SMALL_BODY = 1 << 16;

  /** Closing while a body still arrives would reset the connection, and lose the answer. */
  private static final int LINGER_SECONDS = 5;

  private enum State {
    IDLE,
    READING,
    WORKING,
    SENDING,
    CLOSING
  }

  private final Calls calls;
  private final SocketChannel channel;

  /** What a client has sent ahead of its last answer. No more is read meanwhile. */
  private final Queue<HttpObject> ahead = new ArrayDeque<>();

  private State state = State.IDLE;
  private @Nullable Exchange current;
  private @Nullable Refusal refusal;
  private HttpVersion version = HttpVersion.HTTP_1_1;
  private boolean keepAlive;
  private boolean bodyEnded;

  Connection(Calls calls, SocketChannel channel) {
    this.calls = calls;
    this.channel = channel;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (state == State.CLOSING || !(message instanceof HttpObject part)) {
      ReferenceCountUtil.release(message);
      return;
    }
    ahead.add(part);
    readAhead();
  }

  private void readAhead() {
    while ((state == State.IDLE || state == State.READING) && !ahead.isEmpty()) {
      HttpObject part = ahead.remove();
      try {
        read(part);
      } finally {
        ReferenceCountUtil.release(part);
      }
    }
    channel.config().setAutoRead(ahead.isEmpty() || state == State.CLOSING);
  }

  private void read(HttpObject part) {
    Exchange exchange = part instanceof HttpRequest request ? begin(request) : current;
    if (exchange == null) {
      return;
    }
    try {
      if (part.decoderResult().isFailure()) {
        throw Refusal.badRequest("this is not valid HTTP, or its head is too long");
      } else if (part instanceof HttpRequest request) {
        admit(request, exchange);
      } else if (part instanceof HttpContent content && refusal == null) {
        calls.guard.checkBody(
            (long) exchange.body.writerIndex() + content.content().readableBytes());
        exchange.append(content.content());
      }
    } catch (Refusal early) {
      keepAlive = false;
      work(exchange, early);
      return;
    }
    if (part instanceof LastHttpContent) {
      bodyEnded = true;
      work(exchange, refusal);
    }
  }

  private Exchange begin(HttpRequest request) {
    String path;
    try {
      path = new QueryStringDecoder(request.uri()).path();
    } catch (IllegalArgumentException _) {
      path = "";
    }
    Exchange exchange = new Exchange(path, calls.kilobytes, this::sendLater);
    current = exchange;
    state = State.READING;
    refusal = null;
    bodyEnded = false;
    version = request.protocolVersion();
    keepAlive = HttpUtil.isKeepAlive(request);
    return exchange;
  }

  private void admit(HttpRequest request, Exchange exchange) {
    if (calls.connections.getAsInt() > MOST_CONNECTIONS) {
      throw Refusal.overloaded();
    }
    boolean waits = HttpUtil.is100ContinueExpected(request);
    try {
      calls.guard.check(request, exchange.route);
    } catch (Refusal refused) {
      if (waits
          || HttpUtil.isTransferEncodingChunked(request)
          || HttpUtil.getContentLength(request, 0L) > SMALL_BODY) {
        throw refused;
      }
      refusal = refused;
    }
    if (waits) {
      channel.writeAndFlush(
          new DefaultFullHttpResponse(version, HttpResponseStatus.CONTINUE, Unpooled.EMPTY_BUFFER));
    }
  }

  private void work(Exchange exchange, @Nullable Refusal refused) {
    state = State.WORKING;
    exchange.arrived = System.nanoTime();
    if (refused == null) {
      calls.start(exchange);
    } else {
      exchange.refuse(refused);
    }
  }

  private void sendLater(Exchange exchange) {
    try {
      channel.eventLoop().execute(() -> send(exchange));
    } catch (RejectedExecutionException _) {
      // The server has stopped, and closed the connection.
    }
  }

  private void send(Exchange exchange) {
    // The status 499 is the usual one for a client that left.
    int counted = exchange.abandoned ? 499 : exchange.status;
    calls.metrics.answered(exchange.route, counted, System.nanoTime() - exchange.arrived);
    state = State.SENDING;
    keepAlive &= !calls.stopping;
    channel.writeAndFlush(responseOf(exchange)).addListener(_ -> sent(exchange));
  }

  private FullHttpResponse responseOf(Exchange exchange) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(exchange.status), exchange.answer);
    HttpHeaders headers = response.headers();
    headers
        .set(HttpHeaderNames.CONTENT_TYPE, exchange.type)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, exchange.answer.readableBytes())
        .set("x-content-type-options", "nosniff");
    HttpUtil.setKeepAlive(headers, version, keepAlive);
    if (exchange.status == 401) {
      headers.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
    } else if (exchange.status == 405 && exchange.route != null) {
      headers.set(HttpHeaderNames.ALLOW, exchange.route.method.name());
    } else if (exchange.status == 503) {
      headers.setInt(HttpHeaderNames.RETRY_AFTER, 1);
    }
    return response;
  }

  private void sent(Exchange exchange) {
    exchange.release();
    current = null;
    state = keepAlive && !calls.stopping && channel.isActive() ? State.IDLE : State.CLOSING;
    if (state == State.CLOSING && bodyEnded && ahead.isEmpty()) {
      channel.close();
    } else if (state == State.CLOSING) {
      channel.shutdownOutput();
      channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, SECONDS);
    }
    readAhead();
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof IdleStateEvent
        ? state != State.WORKING
        : event == STOP && state == State.IDLE) {
      channel.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    ahead.forEach(ReferenceCountUtil::release);
    ahead.clear();
    if (current != null) {
      current.abandoned = true;
      if (state == State.READING) {
        current.release();
      }
    }
  }

  /** Mostly a client that reset its connection, which is worth no line in the log. */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    channel.close();
  }
}
