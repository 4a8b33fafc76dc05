package io.sextant.server;

import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static io.netty.handler.codec.http.HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides by its head whether a request is served.
 *
 * <p>A web page can make the user's browser send requests to the loopback address. It cannot read
 * the answers unless its own name resolves to that address, which the check of {@code Host}
 * refuses. It cannot send JSON's media type or DELETE without a preflight, which no answer here
 * allows.
 */
final class Guard {
  private static final String BEARER = "Bearer ";

  private final ServerOptions options;
  private final Pattern ownHosts;

  Guard(ServerOptions options) {
    this.options = options;
    ownHosts =
        Pattern.compile(
            "(localhost|127(\\.[0-9]{1,3}){3}|\\[::1]|\\[0(:0){6}:1]|"
                + Pattern.quote(options.host())
                + ")(:[0-9]+)?",
            Pattern.CASE_INSENSITIVE);
  }

  /** Throws a {@link Refusal} unless the request may take this route. */
  void check(HttpRequest request, @Nullable Route route) {
    String token = options.token();
    if (token == null) {
      checkHost(request);
    } else if (route != Route.HEALTH && !bears(request, token)) {
      throw new Refusal(UNAUTHORIZED, "send the server's token, as 'Authorization: Bearer TOKEN'");
    }
    HttpMethod method =
        request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
    if (route == null) {
      throw new Refusal(NOT_FOUND, "there is no such call; /openapi.json lists them");
    } else if (!route.method.equals(method)) {
      throw new Refusal(METHOD_NOT_ALLOWED, route.path + " takes " + route.method);
    } else if (route.writes() && !options.writable()) {
      throw new Refusal(FORBIDDEN, "the server is read-only; start it with --writable");
    } else if (method.equals(HttpMethod.POST) && !isJson(request)) {
      throw new Refusal(
          UNSUPPORTED_MEDIA_TYPE, "send uncompressed JSON, with 'Content-Type: application/json'");
    }
    checkBody(HttpUtil.getContentLength(request, 0L));
  }

  void checkBody(long bytes) {
    int most = options.limits().maxBody();
    if (bytes > most) {
      throw new Refusal(
          REQUEST_ENTITY_TOO_LARGE,
          "the body passes the limit max_body of " + most + " bytes; send it in parts",
          "max_body");
    }
  }

  private void checkHost(HttpRequest request) {
    List<String> hosts = request.headers().getAll(HttpHeaderNames.HOST);
    if (hosts.size() != 1 || !ownHosts.matcher(hosts.getFirst()).matches()) {
      throw new Refusal(
          FORBIDDEN, "without a token, the Host header must name the loopback address");
    }
  }

  private static boolean bears(HttpRequest request, String token) {
    String given = request.headers().get(HttpHeaderNames.AUTHORIZATION, "");
    // The time depends only on the length of the first argument, which the sender knows.
    return given.regionMatches(true, 0, BEARER, 0, BEARER.length())
        && MessageDigest.isEqual(
            given.substring(BEARER.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
  }

  private static boolean isJson(HttpRequest request) {
    String type = Objects.toString(HttpUtil.getMimeType(request), "").strip();
    return HttpHeaderValues.APPLICATION_JSON.contentEqualsIgnoreCase(type)
        && request.headers().get(HttpHeaderNames.CONTENT_ENCODING, "identity").equals("identity");
  }
}
