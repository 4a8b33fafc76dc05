package io.sextant.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.io.OutputFormat;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.CustomMetric;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Talks to a server of its own over the loopback socket. */
@Timeout(60)
class ServerTest {
  private static final String FIRMS =
      "no,name,city,staff\na1,Acme,Oslo,12\na2,Acne,Rome,7\nb/1 é+,\"Zed \"\"x\"\"\",Oslo,\n";
  private static final Spec OF_FIRMS =
      Spec.empty().column("name").id("no").with(Setting.KEEP, List.of("city", "staff"));
  private static final String JSON = "Content-Type: application/json\r\n";
  private static final String HOST = "Host: localhost\r\n";

  @TempDir Path temporary;
  private Path folder;
  private Server server;
  private Sextant opener = new Sextant(Spec.empty());
  private final List<String> log = new CopyOnWriteArrayList<>();

  private record Answer(int status, String body) {}

  private void build(String name, String content, Spec spec) throws IOException {
    folder = temporary.resolve("index");
    new Sextant(spec)
        .buildIndex(Table.of(Files.writeString(temporary.resolve(name), content)), folder);
  }

  private void serve(boolean writable, String token, Limits limits) throws IOException {
    server =
        Server.start(
            opener, folder, new ServerOptions("127.0.0.1", 0, writable, token, limits), log::add);
  }

  private void serveFirms(boolean writable) throws IOException {
    build("firms.csv", FIRMS, OF_FIRMS);
    serve(writable, null, Limits.DEFAULTS);
  }

  @AfterEach
  void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  private Socket open(String text) throws IOException {
    Socket socket = new Socket(server.uri().getHost(), server.uri().getPort());
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private static String request(String call, String headers, String body) {
    return call
        + " HTTP/1.1\r\n"
        + headers
        + "Content-Length: "
        + body.getBytes(UTF_8).length
        + "\r\n\r\n"
        + body;
  }

  private static Answer answerOf(Socket socket) throws IOException {
    try (socket) {
      String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Answer(
          Integer.parseInt(text.substring(9, 12)),
          text.substring(text.indexOf("\r\n\r\n")).strip());
    }
  }

  private Answer send(String call, String headers, String body) throws IOException {
    return answerOf(open(request(call, headers + "Connection: close\r\n", body)));
  }

  /** Apostrophes in the body stand for quotes. */
  private Answer call(String call, String body) throws IOException {
    return send(call, HOST + JSON, body.replace('\'', '"'));
  }

  private String search(String body) throws IOException {
    Answer answer = call("POST /search", body);
    assertThat(answer.status).as(answer.body).isEqualTo(200);
    return answer.body.replace('"', '\'');
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `{'column':'name','id':'no','keep':['city','staff']}`         | 'Acmé'                      | 'k':3
          `{'column':'name','keep':'staff','clean':'standard'}`         | {'name':'ACME!'}            | 'radius':1,'where':'staff>=10'
          `{'column':'name','metric':'tfidf'}`                          | 'Acmes'                     | 'min_similarity':0.1,'no_text':true
          `{'field':['name=jaro-winkler','0.5*city=exact'],'id':'no'}`  | {'city':'Oslo','name':'Ac'} | 'k':1,'ties':true
          `{'column':'x,y'}`                                            | [0.1,2]                     | 'k':2
          `{'column':'x,y','metric':'cosine'}`                          | {'y':1,'x':3}               | 'k':2
          `{'column':'hash','as':'hex'}`                                | '0f0e'                      | 'radius':8
          """)
  void answersAreTheTableLayersRows(String settings, String query, String limits)
      throws IOException {
    String data =
        "no,name,city,staff,x,y,hash\na1,Acme,Oslo,12,1,2,0f0f\na2,Acne,Rome,7,3,1,ff00\n";
    build("data.csv", data, Spec.fromJson(settings.replace('\'', '"')));
    serve(false, null, Limits.DEFAULTS);
    ByteArrayOutputStream rows = new ByteArrayOutputStream();
    Path queries = Files.writeString(temporary.resolve("queries.jsonl"), query.replace('\'', '"'));
    new Sextant(Spec.fromJson("{" + limits.replace('\'', '"') + "}"))
        .search(Table.of(folder), Table.of(queries))
        .write(rows, OutputFormat.JSONL);
    String hits =
        rows.toString(UTF_8)
            .replaceAll("\"query(_id)?\":(\\d+|\"[^\"]*\"),", "")
            .replaceAll("\"match_id\":(\\d+)", "\"match_id\":\"$1\"")
            .strip()
            .replace('\n', ',')
            .replace('"', '\'');
    assertThat(hits).isNotEmpty();
    assertThat(search("{'queries':[" + query + ",\n" + query + "]," + limits + "}"))
        .isEqualTo("{'results':[[" + hits + "],[" + hits + "]]}");
  }

  @Test
  void eachQueryHasItsOwnArrayOrCount() throws IOException {
    serveFirms(false);
    assertThat(search("\uFEFF{'queries':['none','Acme',null,'none'],'radius':0,'no_text':true}"))
        .isEqualTo(
            "{'results':[[],[{'match_id':'a1','rank':1,'distance':0,'city':'Oslo','staff':'12'}],[],[]]}");
    assertThat(search("{'queries':['Acme','none'],'radius':1,'count':true}"))
        .isEqualTo("{'counts':[2,0]}");
    assertThat(search("{'queries':[],'k':1}")).isEqualTo("{'results':[]}");
  }

  @Test
  void writesAreInTheFolderOnceTheyAreAcknowledged() throws IOException {
    serveFirms(true);
    assertThat(search("{'queries':['Acme'],'k':9,'where':'city=Rome','count':true}"))
        .contains("[1]");
    String records =
        "[{'id':'a1','name':'Apex','city':'Rome','staff':1},{'id':'a2','name':'','city':'','staff':2},"
            + "{'id':7,'name':'Apes','city':'Rome','staff':3}]";
    assertThat(call("POST /records", "{'records':" + records + "}"))
        .isEqualTo(new Answer(200, "{\"records\":2,\"empty\":1,\"removed\":0}"));
    assertThat(call("DELETE /records/b%2F1%20%C3%A9+", "").status).isEqualTo(200);
    assertThat(call("DELETE /records/a2", "").status).isEqualTo(404);
    assertThat(search("{'queries':['Acme'],'k':9,'where':'city=Rome','count':true}"))
        .contains("[2]");
    assertThat(
            new Sextant(Spec.empty().nearest(9))
                .search(Table.of(folder), Table.ofQueries("q", List.of("Apex")))
                .collect()
                .column("match_id", String.class))
        .containsExactly("a1", "7");

    Answer refused = call("POST /records", "{'remove':['a1'],'records':[{'no':'x','name':'A'}]}");
    assertThat(refused.status).isEqualTo(400);
    assertThat(refused.body).contains("city").doesNotContain(folder.toString());
    assertThat(call("GET /info", "").body).contains("\"records\":2");
    assertThat(call("GET /metrics", "").body).contains("sextant_writes_total 2");
  }

  @Test
  void aReadOnlyServerFollowsItsFolder() throws Exception {
    serveFirms(false);
    assertThat(call("DELETE /records/a1", "").status).isEqualTo(403);
    Path changed =
        Files.writeString(temporary.resolve("more.csv"), "no,name,city,staff\na1,Apex,Bonn,1\n");
    new Sextant(Spec.empty().with(Setting.REPLACE, true)).addToIndex(folder, Table.of(changed));
    await(() -> search("{'queries':['Apex'],'k':1}").contains("Bonn"));

    Files.move(folder, temporary.resolve("old"));
    build("points.csv", "x,y\n1,2\n3,4\n", Spec.empty());
    await(() -> call("GET /info", "").body.contains("euclidean"));
    assertThat(search("{'queries':[[3,4]],'k':1}")).contains("'match_id':'1'");
  }

  @Test
  void aWebPageCannotReachIt() throws IOException {
    serveFirms(true);
    String body = "{\"queries\":[\"a\"],\"k\":1}";
    for (String host :
        List.of("", "Host: example.org\r\n", "Host: 127.0.0.1.example.org\r\n", HOST + HOST)) {
      assertThat(send("POST /search", host + JSON, body).status).isEqualTo(403);
    }
    for (String type : List.of("", "Content-Type: text/plain; application/json\r\n")) {
      assertThat(send("POST /records", HOST + type, body).status).isEqualTo(415);
    }
    assertThat(send("OPTIONS /search", HOST, "").status).isEqualTo(405);
    assertThat(
            send(
                    "POST /search",
                    "Host: [::1]:80\r\nContent-Type: Application/JSON; charset=utf-8\r\n",
                    body)
                .status)
        .isEqualTo(200);
  }

  @Test
  void anotherAddressNeedsATokenWhichEveryCallButHealthMustBear() throws IOException {
    build("firms.csv", FIRMS, OF_FIRMS);
    ServerOptions open = new ServerOptions("0.0.0.0", 0, false, null, Limits.DEFAULTS);
    assertThatThrownBy(() -> Server.start(opener, folder, open, log::add))
        .isInstanceOf(UsageException.class);
    serve(false, "secret", Limits.DEFAULTS);
    for (String given :
        List.of(
            "",
            "Authorization: Bearer secre\r\n",
            "Authorization: Bearer secrets\r\n",
            "Authorization: secret\r\n")) {
      assertThat(send("GET /metrics", HOST + given, "").status).isEqualTo(401);
    }
    assertThat(
            send("GET /openapi.json", "Host: example.org\r\nAuthorization: bearer secret\r\n", "")
                .body)
        .contains(List.of(Route.values()).stream().map(route -> '"' + route.path + '"').toList());
    assertThat(send("GET /health", HOST, "").status).isEqualTo(200);
  }

  @Test
  void badRequestsAreToldWhyAndNeverLogged() throws IOException {
    build("firms.csv", FIRMS, OF_FIRMS);
    serve(false, null, new Limits(1000, 3, 4, Duration.ofSeconds(30)));
    String[][] cases = {
      {"{'queries':['a','b','c','d'],'k':1}", "422", "max_queries"},
      {"{'queries':['a','b'],'k':3}", "422", "max_hits"},
      {"{'queries':['" + "a".repeat(1000) + "'],'k':1}", "413", "max_body"},
      {"{'queries':['" + "a".repeat(1 << 20) + "'],'k':1}", "413", "max_body"},
      {"{'queries':['a'],'k':1,'metric':'Own.java'}", "400", "takes no 'metric'"},
      {"{'queries':['a'],'k':1,'k':2}", "400", "twice"},
      {"{'queries':['a'],'k':'many'}", "400", "`k`"},
      {"{'queries':['a'],'min_similarity':0.5}", "400", "no similarity"},
      {"{'queries':'a','k':1}", "400", "must be an array"},
      {"{'queries':[" + "[".repeat(100), "400", "nesting"},
      {"{'queries':['a'", "400", "not valid JSON"},
      {"", "400", "JSON object"}
    };
    for (String[] one : cases) {
      Answer answer = call("POST /search", one[0]);
      assertThat(answer.status + " " + answer.body).startsWith(one[1]).contains(one[2]);
    }
    String chunked =
        "POST /search HTTP/1.1\r\n" + HOST + JSON + "Transfer-Encoding: chunked\r\n\r\n";
    assertThat(answerOf(open(chunked + ("100\r\n" + " ".repeat(256) + "\r\n").repeat(5))).status)
        .isEqualTo(413);
    assertThat(answerOf(open("nonsense\r\n\r\n")).status).isEqualTo(400);
    assertThat(call("GET /%zz", "").status).isEqualTo(404);
    assertThat(log).isEmpty();
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrder() throws IOException {
    serveFirms(false);
    String all =
        IntStream.rangeClosed(1, 3)
            .mapToObj(k ->
                request(
                    "POST /search",
                    HOST + JSON,
                    "{\"queries\":[\"a\"],\"count\":true,\"k\":" + k + "}"))
            .collect(Collectors.joining(request("GET /nothing", HOST, "x")));
    assertThat(
            answerOf(open(all + request("GET /health", HOST + "Connection: close\r\n", ""))).body)
        .containsSubsequence("[1]", "404", "[2]", "404", "[3]", "ok");
  }

  /** A metric that takes a millisecond for the query "slow", and waits at a gate for "held". */
  private final class Slow implements Metric<String> {
    final AtomicLong calls = new AtomicLong();
    final CountDownLatch gate = new CountDownLatch(1);

    @Override
    public double distance(String a, String b) {
      try {
        if (a.equals("slow")) {
          calls.incrementAndGet();
          Thread.sleep(1);
        } else if (a.equals("held")) {
          calls.incrementAndGet();
          gate.await();
        } else if (a.equals("private")) {
          throw new IllegalStateException(a);
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      return a.equals(b) ? 0 : 1;
    }

    Slow served(Duration maxTime) throws IOException {
      folder = temporary.resolve("index");
      Spec spec = Spec.empty().metric("own");
      opener =
          new Sextant(spec)
              .withCustomMetrics(_ -> Optional.of(new CustomMetric<>(this, DataType.TEXT)));
      String words =
          IntStream.range(0, 20).mapToObj(n -> "w" + n + "\n").collect(Collectors.joining());
      new Sextant(spec.withText(Setting.PLAN, "scan"))
          .withCustomMetrics(_ -> Optional.of(new CustomMetric<>(this, DataType.TEXT)))
          .buildIndex(Table.of(Files.writeString(temporary.resolve("words.txt"), words)), folder);
      serve(false, null, new Limits(1 << 20, 10_000, 100_000, maxTime));
      return this;
    }
  }

  private static String searchFor(String query, int times) {
    String queries = String.join(",", Collections.nCopies(times, '"' + query + '"'));
    return request(
        "POST /search",
        HOST + JSON + "Connection: close\r\n",
        "{\"k\":2,\"queries\":[" + queries + "]}");
  }

  @Test
  void aSearchStopsAtTheTimeLimitAndAFailureLogsNoQuery() throws IOException {
    new Slow().served(Duration.ofMillis(300));
    assertThat(answerOf(open(searchFor("slow", 5000))).body).contains("max_time");
    assertThat(answerOf(open(searchFor("private", 1))).status).isEqualTo(500);
    assertThat(log)
        .singleElement()
        .asString()
        .contains("IllegalStateException")
        .doesNotContain("private");
  }

  @Test
  void aSearchStopsWhenItsClientLeaves() throws Exception {
    Slow metric = new Slow().served(Duration.ofHours(1));
    try (Socket _ = open(searchFor("slow", 5000))) {
      await(() -> metric.calls.get() > 0);
    }
    await(() -> call("GET /metrics", "").body.contains("status=\"499\""));
  }

  @Test
  void overloadGives503AndStoppingFinishesWhatIsUnderWay() throws Exception {
    Slow metric = new Slow().served(Duration.ofHours(1));
    List<Socket> held = new ArrayList<>();
    while (held.size() < Searches.MOST_WAITING + 1) {
      // So many queries are never tried on a connection's own thread.
      held.add(open(searchFor("held", 32)));
    }
    await(() -> call("GET /metrics", "").body.contains("status=\"503\""));
    CompletableFuture<Void> stopped =
        CompletableFuture.runAsync(() -> {
          try {
            server.close();
          } catch (IOException e) {
            throw new AssertionError(e);
          }
        });
    metric.gate.countDown();
    List<Integer> statuses = new ArrayList<>();
    for (Socket socket : held) {
      statuses.add(answerOf(socket).status);
    }
    stopped.get();
    assertThat(statuses).containsOnly(200, 503).containsOnlyOnce(503);
  }
}
