package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.option.SettingOptions;
import io.sextant.cli.plugin.UserMetric;
import io.sextant.cli.terminal.Failures;
import io.sextant.io.DataReader;
import io.sextant.io.InputFormat;
import io.sextant.io.Source;
import io.sextant.metric.DataType;
import io.sextant.server.Limits;
import io.sextant.server.Server;
import io.sextant.server.ServerOptions;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "serve",
    description = "Answer searches of a saved index over HTTP, and take changes to it.",
    footer = {"%nExample:", "  sextant serve firms.index --writable"})
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class ServeCommand implements Callable<Integer> {
  private static final SettingOptions SETTINGS = new SettingOptions(Operation.INDEX);

  @Parameters(index = "0", paramLabel = "INDEX", description = "The saved index.")
  Path folder;

  @Option(names = "--port", paramLabel = "N", description = "0 takes a free one. Default: 7070.")
  int port = 7070;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen. Default: 127.0.0.1. Others need a token.")
  String host = "127.0.0.1";

  @Option(names = "--writable", description = "Take changes, as the index's one writer.")
  boolean writable;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Require the token in FILE, as 'Authorization: Bearer TOKEN'.")
  @Nullable Path tokenFile;

  @Option(names = "--both-strands", description = "Also try each query's reverse complement.")
  boolean bothStrands;

  @Option(names = "--max-body", paramLabel = "BYTES", description = "Default: 16777216.")
  @Nullable Integer maxBody;

  @Option(names = "--max-queries", paramLabel = "N", description = "In a search. Default: 10000.")
  @Nullable Integer maxQueries;

  @Option(names = "--max-hits", paramLabel = "N", description = "In a search. Default: 100000.")
  @Nullable Integer maxHits;

  @Option(names = "--max-time", paramLabel = "SECONDS", description = "Of a search. Default: 30.")
  @Nullable Double maxTime;

  @ParentCommand Main main;
  private CommandSpec command;

  /** Adds the options that give an index its metric, if that is the user's own. */
  void install(CommandSpec model) {
    command = model;
    SETTINGS.addTo(model, setting -> setting == Setting.METRIC || setting == Setting.FIELD);
  }

  @Override
  public Integer call() throws InterruptedException {
    try {
      Server server = start();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server)));
      main.streams.out().write((server.uri() + "\n").getBytes(UTF_8));
      main.streams.out().flush();
    } catch (IOException | RuntimeException | VirtualMachineError fault) {
      return report(fault);
    }
    // Only a signal ends a server.
    Thread.currentThread().join();
    return 0;
  }

  private Server start() throws IOException {
    Spec spec = SETTINGS.read(command.commandLine().getParseResult());
    Sextant opener = new Sextant(bothStrands ? spec.with(Setting.BOTH_STRANDS, true) : spec);
    Limits usual = Limits.DEFAULTS;
    Limits limits =
        new Limits(
            maxBody == null ? usual.maxBody() : maxBody,
            maxQueries == null ? usual.maxQueries() : maxQueries,
            maxHits == null ? usual.maxHits() : maxHits,
            maxTime == null ? usual.maxTime() : Duration.ofMillis((long) (maxTime * 1000)));
    return Server.start(
        opener.withCustomMetrics(UserMetric::named),
        folder,
        new ServerOptions(host, port, writable, token(), limits),
        main.streams::tell);
  }

  private @Nullable String token() throws IOException {
    if (tokenFile == null) {
      return null;
    }
    DataReader lines = new DataReader().format(InputFormat.LINES).expecting(List.of(DataType.TEXT));
    List<String> found = lines.read(Source.of(tokenFile)).as(DataType.TEXT).objects();
    UsageException.check(found.size() == 1, tokenFile + " must hold one line, with the token");
    return found.getFirst().strip();
  }

  /** A signal is how a server is meant to end, so the status tells only whether all was saved. */
  private void stop(Server server) {
    int status = 0;
    try {
      server.close();
    } catch (IOException | RuntimeException fault) {
      status = report(fault);
    }
    Runtime.getRuntime().halt(status);
  }

  private int report(Throwable fault) {
    return Failures.report(fault, message -> main.streams.tell(SETTINGS.reword(message)));
  }
}
