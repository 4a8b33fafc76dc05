package io.sextant.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/**
 * Searches for some of the index's own records through the server's socket. That has the JVM
 * compile all that a request runs, and the index read its files and build its first key tables.
 */
final class WarmUp {
  private static final int MILLIS = 2000;
  private static final int MOST_REQUESTS = 20_000;
  private static final String LENGTH = "content-length: ";

  private static final List<String> LIMITS =
      List.of("\"k\":1", "\"k\":3", "\"radius\":0", "\"k\":10", "\"k\":10,\"radius\":1");

  private WarmUp() {}

  static void run(InetSocketAddress server, @Nullable String token, List<String> queries)
      throws IOException {
    InetAddress bound = server.getAddress();
    InetAddress host = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    String head =
        "POST /search HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            + (token == null ? "" : "Authorization: Bearer " + token + "\r\n");
    long end = System.nanoTime() + MILLIS * 1_000_000L;
    try (Socket socket = new Socket(host, server.getPort());
        BufferedReader in =
            new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1))) {
      socket.setSoTimeout(MILLIS);
      socket.setTcpNoDelay(true);
      for (int i = 0; i < MOST_REQUESTS && !queries.isEmpty() && System.nanoTime() - end < 0; i++) {
        String body = bodyOf(queries.get(i % queries.size()), LIMITS.get(i % LIMITS.size()));
        String length = LENGTH + body.getBytes(UTF_8).length;
        socket.getOutputStream().write((head + length + "\r\n\r\n" + body).getBytes(UTF_8));
        skipAnswer(in);
      }
    } catch (SocketTimeoutException | EOFException _) {
      // A search this slow or this large gains nothing from more.
    }
  }

  private static String bodyOf(String query, String limits) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = RequestBody.JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeString(query);
    }
    return "{\"queries\":[" + text + "]," + limits + "}";
  }

  private static void skipAnswer(BufferedReader in) throws IOException {
    long length = 0;
    for (String line; !"".equals(line = in.readLine()); ) {
      if (line == null || line.equals("connection: close")) {
        throw new EOFException();
      } else if (line.startsWith(LENGTH)) {
        length = Long.parseLong(line.substring(LENGTH.length()));
      }
    }
    if (in.skip(length) < length) {
      throw new EOFException();
    }
  }
}
