package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.TableIndex;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code sextant serve} as a process. The server's module tests the calls. */
@Timeout(120)
class ServeTest {
  @TempDir Path temporary;

  @Test
  void acknowledgedRecordsOutliveAKillAndASignalEndsItCleanly() throws Exception {
    Path folder = temporary.resolve("index");
    Sextant sextant = new Sextant(Spec.empty());
    sextant.buildIndex(
        Table.of(Files.writeString(temporary.resolve("words.txt"), "cat\n")), folder);
    Path token = Files.writeString(temporary.resolve("token"), "\uFEFFsecret\r\n\r\n");
    for (String ending : List.of("killed", "stopped")) {
      Process server = start(folder, token);
      try (HttpClient client = HttpClient.newHttpClient()) {
        String record = "{\"records\":[{\"id\":\"" + ending + "\",\"text\":\"dog\"}]}";
        HttpRequest write =
            HttpRequest.newBuilder(URI.create(server.inputReader(UTF_8).readLine() + "/records"))
                .header("Content-Type", "application/json")
                .header("Authorization", "Bearer secret")
                .POST(HttpRequest.BodyPublishers.ofString(record))
                .build();
        assertThat(client.send(write, HttpResponse.BodyHandlers.discarding()).statusCode())
            .isEqualTo(200);
        if (ending.equals("stopped")) {
          server.toHandle().destroy();
          assertThat(server.waitFor()).isZero();
        }
      } finally {
        server.destroyForcibly().waitFor();
      }
      try (TableIndex saved = sextant.openIndexForWriting(folder)) {
        assertThat(saved.contains(ending)).isTrue();
      }
    }
  }

  private static Process start(Path folder, Path token) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "serve",
            folder.toString(),
            "--port=0",
            "--writable",
            "--token-file=" + token)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
