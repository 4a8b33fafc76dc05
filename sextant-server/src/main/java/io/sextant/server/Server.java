package io.sextant.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.NetUtil;
import io.sextant.table.Sextant;
import io.sextant.table.spec.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves one saved index over HTTP, as {@code sextant serve} does.
 *
 * {@snippet :
 * ServerOptions options = new ServerOptions("127.0.0.1", 0, false, null, Limits.DEFAULTS);
 * try (Server server = Server.start(new Sextant(Spec.empty()), folder, options, System.err::println)) {
 *   System.out.println(server.uri());
 * }
 * }
 */
public final class Server implements Closeable {
  private static final int IDLE_SECONDS = 60;

  /** Beyond the time limit of a search, a request under way gets this long to be read and sent. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final EventLoopGroup threads;
  private final ChannelGroup connections;
  private final Calls calls;
  private final ServerOptions options;
  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable Channel listener;
  private InetSocketAddress address;

  private Server(
      ServedIndex index, ServerOptions options, InetSocketAddress address, Consumer<String> log)
      throws IOException {
    this.options = options;
    this.address = address;
    int count = Runtime.getRuntime().availableProcessors();
    threads = new MultiThreadIoEventLoopGroup(count, NioIoHandler.newFactory());
    connections = new DefaultChannelGroup(threads.next());
    calls = new Calls(index, options, connections::size, log);
  }

  /**
   * Opens the index, listens, and returns once the server is warm.
   *
   * @param opener opens the folder, and has any metric of the user's own
   * @param log is told of failures, and never of a query or a record
   * @throws UsageException if the address is not the loopback one, and there is no token
   * @throws BindException if the address is taken, or is not this machine's
   */
  public static Server start(
      Sextant opener, Path folder, ServerOptions options, Consumer<String> log) throws IOException {
    InetSocketAddress address = new InetSocketAddress(options.host(), options.port());
    UsageException.check(!address.isUnresolved(), "there is no host '" + options.host() + "'");
    UsageException.check(
        address.getAddress().isLoopbackAddress() || options.token() != null,
        "others can reach " + options.host() + ", so the server needs a token: give --token-file");
    ServedIndex index = new ServedIndex(opener, folder, options.writable(), log);
    Server server = new Server(index, options, address, log);
    try {
      server.listen();
      WarmUp.run(server.address, options.token(), index.index());
    } catch (IOException | RuntimeException | Error failure) {
      server.close();
      throw failure;
    }
    server.calls.metrics.reset();
    server.calls.ready = true;
    return server;
  }

  private void listen() throws BindException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(threads)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    connections.add(channel);
                    channel
                        .pipeline()
                        .addLast(
                            new IdleStateHandler(true, 0, 0, IDLE_SECONDS, SECONDS),
                            new HttpServerCodec(),
                            new Connection(calls, channel));
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new BindException(
          "cannot listen on " + uri().getAuthority() + ": " + bound.cause().getMessage());
    }
    listener = bound.channel();
    address =
        new InetSocketAddress(
            address.getAddress(), ((InetSocketAddress) bound.channel().localAddress()).getPort());
  }

  /** Returns where the server listens, such as {@code http://127.0.0.1:7070}. */
  public URI uri() {
    String host = NetUtil.toAddressString(address.getAddress());
    return URI.create("http://" + NetUtil.toSocketAddressString(host, address.getPort()));
  }

  /** Takes no more requests, answers those under way, saves, and releases the index. */
  @Override
  public void close() throws IOException {
    if (closed.getAndSet(true)) {
      return;
    }
    calls.stopping = true;
    if (listener != null) {
      listener.close().awaitUninterruptibly();
    }
    connections.forEach(
        connection -> connection.pipeline().fireUserEventTriggered(Connection.STOP));
    connections
        .newCloseFuture()
        .awaitUninterruptibly(options.limits().maxTime().plus(GRACE).toMillis());
    connections.close().awaitUninterruptibly();
    try {
      calls.close();
    } finally {
      threads.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly();
    }
  }
}
