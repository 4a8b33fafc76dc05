package io.sextant.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.metric.DataType;
import io.sextant.table.TableIndex;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Searches for some of the index's own records through the server's socket. That has the JVM
 * compile all that a request runs, and the index read its files and build its first key tables.
 */
final class WarmUp implements Closeable {
  // A small index answers quickly even when cold, so the time grows with the records.
  private static final int RECORDS_PER_MILLI = 20;
  private static final int LEAST_MILLIS = 250;
  private static final int MOST_MILLIS = 8000;

  private static final int QUERIES = 1001;

  /** A lone request would spend its time waiting for a core that the compiler has. */
  private static final int CONNECTIONS = 32;

  /** Those that the metric refuses, or that give a longer answer, are tried only once. */
  private static final List<String> LIMITS =
      List.of("\"k\":1", "\"k\":3", "\"min_similarity\":0.9", "\"radius\":1", "\"radius\":2");

  private static final int LONGEST_ANSWER = 1 << 18;
  private static final String LENGTH = "content-length: ";

  private record Client(Socket socket, BufferedReader answers) {}

  private final List<Client> clients = new ArrayList<>();
  private final String head;
  private final List<String> queries;
  private final boolean isText;
  private int sent;

  private WarmUp(@Nullable String token, TableIndex index) {
    head =
        "POST /search HTTP/1.1\r\nHost: 127.0.0.1:1\r\nContent-Type: application/json\r\n"
            + (token == null ? "" : "Authorization: Bearer " + token + "\r\n");
    queries = index.sampleQueries(QUERIES);
    isText = index.info().settings().type() == DataType.TEXT;
  }

  static void run(InetSocketAddress server, @Nullable String token, TableIndex index)
      throws IOException {
    InetAddress bound = server.getAddress();
    InetAddress host = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    long millis = Math.clamp(index.size() / RECORDS_PER_MILLI, LEAST_MILLIS, MOST_MILLIS);
    try (WarmUp warmUp = new WarmUp(token, index)) {
      while (warmUp.clients.size() < CONNECTIONS) {
        Socket socket = new Socket(host, server.getPort());
        socket.setSoTimeout(MOST_MILLIS);
        InputStreamReader in = new InputStreamReader(socket.getInputStream(), ISO_8859_1);
        warmUp.clients.add(new Client(socket, new BufferedReader(in)));
      }
      warmUp.searchUntil(System.nanoTime() + millis * 1_000_000);
    } catch (SocketTimeoutException | EOFException _) {
      // A search this slow or this large gains nothing from more.
    }
  }

  private void searchUntil(long end) throws IOException {
    List<String> limits = new ArrayList<>();
    for (String limit : queries.isEmpty() ? List.<String>of() : LIMITS) {
      send(clients.getFirst(), limit);
      if (isUsual(clients.getFirst())) {
        limits.add(limit);
      }
    }
    while (!limits.isEmpty() && System.nanoTime() - end < 0) {
      for (Client client : clients) {
        send(client, limits.get(sent % limits.size()));
      }
      for (Client client : clients) {
        var _ = isUsual(client);
      }
    }
  }

  private void send(Client client, String limit) throws IOException {
    // Most real queries are not in the index.
    String query = queries.get(sent % queries.size()) + (isText && sent % 7 > 0 ? "x" : "");
    sent++;
    StringBuilder body = new StringBuilder("{\"queries\":[\"");
    JsonStringEncoder.getInstance().quoteAsString(query, body);
    body.append("\"],").append(limit).append('}');
    String length = LENGTH + body.toString().getBytes(UTF_8).length;
    client.socket.getOutputStream().write((head + length + "\r\n\r\n" + body).getBytes(UTF_8));
  }

  /** Reads an answer, and returns whether it is a success of a usual size. */
  private static boolean isUsual(Client client) throws IOException {
    boolean success = false;
    long length = 0;
    BufferedReader in = client.answers;
    for (String line = in.readLine(); !"".equals(line); line = in.readLine()) {
      if (line == null || line.equals("connection: close")) {
        throw new EOFException();
      }
      success |= line.startsWith("HTTP/1.1 200");
      length = line.startsWith(LENGTH) ? Long.parseLong(line.substring(LENGTH.length())) : length;
    }
    if (in.skip(length) < length) {
      throw new EOFException();
    }
    return success && length <= LONGEST_ANSWER;
  }

  @Override
  public void close() throws IOException {
    for (Client client : clients) {
      client.socket.close();
    }
  }
}
