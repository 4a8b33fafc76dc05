package io.sextant.server;

import io.netty.handler.codec.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/** The calls that the server has. */
@SuppressWarnings("ImmutableEnumChecker") // An HttpMethod never changes.
enum Route {
  SEARCH(HttpMethod.POST, "/search"),
  RECORDS(HttpMethod.POST, "/records"),
  RECORD(HttpMethod.DELETE, "/records/{id}"),
  INFO(HttpMethod.GET, "/info"),
  HEALTH(HttpMethod.GET, "/health"),
  METRICS(HttpMethod.GET, "/metrics"),
  OPENAPI(HttpMethod.GET, "/openapi.json");

  static final String BEFORE_ID = "/records/";

  final HttpMethod method;
  final String path;

  Route(HttpMethod method, String path) {
    this.method = method;
    this.path = path;
  }

  static @Nullable Route of(String path) {
    for (Route route : values()) {
      if (route == RECORD ? path.startsWith(BEFORE_ID) : route.path.equals(path)) {
        return route;
      }
    }
    return null;
  }

  boolean writes() {
    return this == RECORDS || this == RECORD;
  }
}
