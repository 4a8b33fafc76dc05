package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.embed.EmbedCommand;
import io.sextant.cli.index.IndexCommand;
import io.sextant.cli.option.JobCommand;
import io.sextant.cli.option.ParseErrors;
import io.sextant.cli.option.SettingOptions;
import io.sextant.cli.profile.ProfileCommand;
import io.sextant.cli.search.ClusterCommand;
import io.sextant.cli.search.DedupeCommand;
import io.sextant.cli.search.JoinCommand;
import io.sextant.cli.search.PickCommand;
import io.sextant.cli.search.SearchCommand;
import io.sextant.cli.terminal.Failures;
import io.sextant.cli.terminal.Streams;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point, and the list of commands. */
@Command(
    name = "sextant",
    description = "Exact similarity search under any distance.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.Version.class,
    footer = {
      "%nExamples:",
      "  sextant search words.txt --query recieve -k 3",
      "  sextant dedupe firms.csv --column name --ignore-case -r 2 -o clean.csv",
      "%nRun 'sextant help COMMAND' for a command's options and more examples."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          SearchCommand.class,
          JoinCommand.class,
          ClusterCommand.class,
          DedupeCommand.class,
          PickCommand.class,
          IndexCommand.class,
          ServeCommand.class,
          EmbedCommand.class,
          CompareCommand.class,
          ProfileCommand.class,
          MetricsCommand.class,
          HelpCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** Commands reach this through {@code @ParentCommand}. */
  final Streams streams;

  private Main(Streams streams) {
    this.streams = streams;
  }

  /** Runs a command, and exits with 0, with 1 for bad input or output, or 2 for bad usage. */
  public static void main(String[] args) {
    Streams streams = Streams.ofProcess();
    streams.eraseIncubatorNotice();
    System.exit(run(streams, args));
  }

  static int run(Streams streams, String... args) {
    // picocli would load these classes at every start, and no option needs them.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandLine line = parser(streams, commandsFor(args));
    if (args.length == 0) {
      line.usage(line.getErr());
      return Failures.BAD_USAGE;
    }
    return line.execute(args);
  }

  /** Returns a parser that knows every command. */
  CommandLine allCommands() {
    return parser(streams, COMMANDS);
  }

  private static CommandLine parser(Streams streams, List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main(streams));
    for (Class<?> command : commands) {
      line.addSubcommand(command);
    }
    install(line, streams);
    return SettingOptions.configure(line)
        .setOut(new PrintWriter(streams.out(), true, UTF_8))
        .setErr(new PrintWriter(streams.err(), true, UTF_8))
        .setParameterExceptionHandler(
            (fault, _) -> Failures.report(ParseErrors.of(fault), streams::tell))
        .setExecutionExceptionHandler((fault, _, _) -> Failures.report(fault, streams::tell));
  }

  private static void install(CommandLine line, Streams streams) {
    if (line.getCommand() instanceof JobCommand job) {
      job.install(line.getCommandSpec(), streams);
    } else if (line.getCommand() instanceof ServeCommand serve) {
      serve.install(line.getCommandSpec());
    }
    line.getSubcommands().values().forEach(below -> install(below, streams));
  }

  /** Reading a command's annotations takes time, so only the one that was called is read. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"sextant " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
